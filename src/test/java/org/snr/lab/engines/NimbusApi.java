package org.snr.lab.engines;

import java.nio.file.Path;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.transport.TSSLTransportFactory;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.snr.http.KeyRing;
import org.snr.lab.Host;

/** A Nimbus in the lab, through Storm's own client: a second opinion on what SNR's says. */
public final class NimbusApi {
    private final int nearPort;

    private final Path keys;

    public NimbusApi(Host host, int port) {
        this(host, port, null);
    }

    /** @param keys a key store that is also the one to trust; null for the simple transport */
    NimbusApi(Host host, int port, Path keys) {
        nearPort = host.expose(port);
        this.keys = keys;
    }

    private TTransport open() throws TException {
        if (keys == null) {
            TTransport plain = new TFramedTransport(new TSocket("127.0.0.1", nearPort, 60_000));
            plain.open();
            return plain;
        }
        TSSLTransportFactory.TSSLTransportParameters tls = new TSSLTransportFactory.TSSLTransportParameters();
        tls.setKeyStore(keys.toString(), KeyRing.PASSWORD);
        tls.setTrustStore(keys.toString(), KeyRing.PASSWORD);
        return TSSLTransportFactory.getClientSocket("127.0.0.1", nearPort, 60_000, tls);
    }

    public <T> T ask(Question<T> question) {
        try (TTransport transport = open()) {
            return question.put(new Nimbus.Client(new TBinaryProtocol(transport)));
        } catch (TException e) {
            throw new IllegalStateException("Nimbus did not answer", e);
        }
    }

    /** Calls to Nimbus, on one connection. */
    public interface Question<T> {
        T put(Nimbus.Client nimbus) throws TException;
    }
}
