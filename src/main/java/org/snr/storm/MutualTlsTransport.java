package org.snr.storm;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.apache.storm.security.auth.ITransportPlugin;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.server.TThreadPoolServer;
import org.apache.storm.thrift.transport.TServerSocket;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.TTransportException;
import org.snr.http.KeyRing;

/**
 * Storm's Thrift calls over TLS, for those who hold the cluster's key. Storm's own TLS transport only asks clients for a
 * certificate, and serves those that have none. The keys' folder and the address to bind come from the environment,
 * which workers inherit from their supervisor, whereas a topology's settings would carry its submitter's.
 */
public final class MutualTlsTransport implements ITransportPlugin {
    private static final int BACKLOG = 100;

    /** Shared, so that a worker's heartbeats resume one session. */
    private static SSLContext context;

    private ThriftConnectionType type;
    private Map<String, Object> conf;
    private int port;

    private static synchronized SSLContext context() throws IOException {
        if (context == null) {
            Path folder = Path.of(System.getenv("SNR_KEYS"));
            try {
                context = new KeyRing(
                                Files.readAllBytes(folder.resolve(KeyRing.OWN_FILE)),
                                Files.readAllBytes(folder.resolve(KeyRing.TRUSTED_FILE)),
                                KeyRing.PASSWORD)
                        .context();
            } catch (GeneralSecurityException e) {
                throw new IOException("the keys in " + folder + " cannot be used", e);
            }
        }
        return context;
    }

    @Override
    public void prepare(ThriftConnectionType connection, Map<String, Object> settings) {
        type = connection;
        conf = settings;
    }

    @Override
    public TServer getServer(TProcessor processor) throws IOException, TTransportException {
        SSLServerSocket socket = (SSLServerSocket) context()
                .getServerSocketFactory()
                .createServerSocket(type.getPort(conf), BACKLOG, InetAddress.getByName(System.getenv("SNR_BIND")));
        socket.setNeedClientAuth(true);
        port = socket.getLocalPort();
        int timeoutMs = Objects.requireNonNullElse(type.getSocketTimeOut(conf), 0);
        return new TThreadPoolServer(new TThreadPoolServer.Args(new TServerSocket(socket, timeoutMs))
                .processor(quietAboutProbes(processor))
                .protocolFactory(new TBinaryProtocol.Factory(false, true, type.getMaxBufferSize(conf), -1)));
    }

    /** The master's site connects every few seconds to see that a supervisor listens, and Thrift would log each time. */
    private static TProcessor quietAboutProbes(TProcessor processor) {
        return (in, out) -> {
            try {
                processor.process(in, out);
            } catch (TTransportException e) {
                boolean hungUp = e.getCause() != null && e.getCause().getCause() instanceof EOFException;
                throw hungUp ? new TTransportException(TTransportException.END_OF_FILE, e) : e;
            }
        };
    }

    @Override
    public TTransport connect(TTransport transport, String host, String asUser)
            throws IOException, TTransportException {
        transport.open();
        Socket plain = ((TSocket) transport).getSocket();
        return new TSocket(context().getSocketFactory().createSocket(plain, host, plain.getPort(), true));
    }

    @Override
    public int getPort() {
        return port;
    }
}
