package org.snr.engine.flink;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/**
 * A Java agent for Flink's master, which passes a port of its loopback interface on to the same port of the site's
 * address. A master that is bound to one address still uploads each job's jars to itself at localhost (FLINK-38109).
 * The class travels alone, so it may use nothing else of SNR.
 */
public final class LoopbackRelay {
    private LoopbackRelay() {}

    /** @param target the address and the port, with a colon between them */
    public static void premain(String target) throws IOException {
        String[] parts = target.split(":");
        int port = Integer.parseInt(parts[1]);
        ServerSocket listener = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        if (InetAddress.getByName(parts[0]).equals(listener.getInetAddress())) {
            listener.close();
            return;
        }
        background(() -> {
            while (true) {
                try {
                    Socket near = listener.accept();
                    background(() -> relay(near, parts[0], port));
                } catch (IOException e) {
                    System.err.println("The loopback relay has ended: " + e);
                    return;
                }
            }
        });
    }

    private static void relay(Socket accepted, String address, int port) {
        try (Socket near = accepted;
                Socket far = new Socket(address, port)) {
            background(() -> copy(near, far));
            copy(far, near);
        } catch (IOException e) {
            System.err.println("The loopback relay cannot connect: " + e);
        }
    }

    private static void copy(Socket from, Socket to) {
        try {
            from.getInputStream().transferTo(to.getOutputStream());
            to.shutdownOutput();
        } catch (IOException e) {
            // Both ends see the connection close, and Flink reports that itself.
            return;
        }
    }

    private static void background(Runnable work) {
        Thread thread = new Thread(work, "snr-loopback-relay");
        thread.setDaemon(true);
        thread.start();
    }
}
