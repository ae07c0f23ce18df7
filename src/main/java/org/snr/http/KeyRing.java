package org.snr.http;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A private key and the certificates to trust, for TLS in which both ends prove who they are. */
public final class KeyRing {
    /** Java wants a password on every key store. Those that SNR writes are guarded by their files' mode instead. */
    public static final String PASSWORD = "not-a-secret";

    public static final String OWN_FILE = "own.p12";
    public static final String TRUSTED_FILE = "trusted.p12";

    private final KeyStore own;
    private final KeyStore trusted;
    private final char[] password;

    /** Takes the contents of PKCS #12 or JKS files. Null stands for no key, and for Java's own authorities. */
    public KeyRing(byte[] own, byte[] trusted, String password) throws IOException, GeneralSecurityException {
        this.password = password.toCharArray();
        this.own = load(own);
        this.trusted = trusted == null ? null : load(trusted);
    }

    private KeyStore load(byte[] contents) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(contents == null ? null : new ByteArrayInputStream(contents), password);
        return store;
    }

    public SSLContext context() throws GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(own, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    /** The two stores under {@link #PASSWORD}, by their files' names. */
    public Map<String, byte[]> toFiles() throws IOException, GeneralSecurityException {
        return Map.of(OWN_FILE, repack(own), TRUSTED_FILE, repack(trusted));
    }

    private byte[] repack(KeyStore store) throws IOException, GeneralSecurityException {
        KeyStore copy = load(null);
        for (String alias : Collections.list(store.aliases())) {
            if (store == own && store.isKeyEntry(alias)) {
                copy.setKeyEntry(
                        alias, store.getKey(alias, password), PASSWORD.toCharArray(), store.getCertificateChain(alias));
            } else {
                copy.setCertificateEntry(alias, store.getCertificate(alias));
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copy.store(bytes, PASSWORD.toCharArray());
        return bytes.toByteArray();
    }
}
