package org.snr.lab.engines;

import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.snr.lab.Host;

/** A Nimbus in the lab, through Storm's own client: a second opinion on what SNR's says. */
public final class NimbusApi {
    private final int nearPort;

    public NimbusApi(Host host, int port) {
        nearPort = host.expose(port);
    }

    public <T> T ask(Question<T> question) {
        try (TTransport transport = new TFramedTransport(new TSocket("127.0.0.1", nearPort, 60_000))) {
            transport.open();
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
