package org.snr.cli.measure;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The program that runs on the hosts. Its one class file is sent there, so it uses nothing but Java 11 and has no inner
 * classes. It ends as soon as nobody reads its output. SSH may outlive a command that was killed and go on
 * reading, so a probe also has a time limit, and a listener a lease.
 *
 * <p>The arguments are a task, a token that keeps strangers from the listener, a number, and peers as
 * {@code ADDRESS/PORT}. Each result is a line with the peer's position and one figure.
 */
public final class TcpProbe {
    static final int ECHOES = 15;
    static final int LEASE_MS = 15_000;

    /** An SSH server may penalise a host for many connections that never log in. */
    private static final int HANDSHAKES = 9;

    private static final int PAUSE_MS = 50;
    private static final int PATIENCE_MS = 3000;
    private static final int TRANSFER_PATIENCE_MS = 30_000;
    private static final long LONGEST_TRANSFER_NS = 10_000_000_000L;
    private static final int LONGEST_PROBE_MS = 45_000;
    private static final int BLOCK = 10_000;
    /** A transfer is timed in slices, of which the first few go to TCP's slow start. */
    private static final int SLICES = 8;

    private static final int SLOW_SLICES = 3;

    private TcpProbe() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String task = arguments[0];
        long token = Long.parseLong(arguments[1]);
        long number = Long.parseLong(arguments[2]);
        start(TcpProbe::haltWhenAbandoned);
        if (task.equals("listen")) {
            listen(token, (int) number, Path.of(arguments[3]));
            return;
        }
        List<Thread> threads = new ArrayList<>();
        for (int i = 3; i < arguments.length; i++) {
            String[] parts = arguments[i].split("/");
            InetSocketAddress peer = new InetSocketAddress(parts[0], Integer.parseInt(parts[1]));
            int position = i - 3;
            threads.add(start(() -> probe(task, token, number, peer, position)));
        }
        start(() -> {
            pause(LONGEST_PROBE_MS);
            Runtime.getRuntime().halt(0);
        });
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static Thread start(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void pause(int milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void haltWhenAbandoned() {
        while (!System.out.checkError()) {
            pause(4 * PAUSE_MS);
            System.out.println();
        }
        Runtime.getRuntime().halt(1);
    }

    /** Writes its port to the file, and listens for as long as somebody keeps touching the file. */
    private static void listen(long token, int port, Path file) throws IOException {
        ServerSocket server = new ServerSocket(port);
        Files.writeString(file, Integer.toString(server.getLocalPort()));
        start(() -> {
            try (server) {
                while (true) {
                    Socket socket = server.accept();
                    start(() -> answer(socket, token));
                }
            } catch (IOException e) {
                System.err.println(e);
            }
        });
        long touched = 0;
        for (int idleMs = 0; idleMs < LEASE_MS && Files.exists(file); idleMs += PAUSE_MS) {
            pause(PAUSE_MS);
            long latest = file.toFile().lastModified();
            idleMs = latest == touched ? idleMs : 0;
            touched = latest;
        }
    }

    private static void answer(Socket socket, long token) {
        try (socket) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(TRANSFER_PATIENCE_MS);
            DataInputStream in = new DataInputStream(socket.getInputStream());
            if (in.readLong() != token) {
                return;
            } else if (in.readBoolean()) {
                receive(in, new DataOutputStream(socket.getOutputStream()));
                return;
            }
            for (int echo = in.read(); echo >= 0; echo = in.read()) {
                socket.getOutputStream().write(echo);
            }
        } catch (IOException e) {
            System.err.println(e);
        }
    }

    /** The receiver keeps the time, since the sender sees only how fast its own buffers fill. */
    private static void receive(InputStream in, DataOutputStream out) throws IOException {
        List<Long> times = new ArrayList<>();
        for (byte[] block = new byte[BLOCK]; in.readNBytes(block, 0, BLOCK) == BLOCK; ) {
            times.add(System.nanoTime());
        }
        int blocks = (times.size() - 1) / SLICES;
        for (int slice = SLOW_SLICES; slice < SLICES && blocks > 0; slice++) {
            long nanoseconds = times.get((slice + 1) * blocks) - times.get(slice * blocks);
            out.writeDouble(8e3 * BLOCK * blocks / nanoseconds);
        }
    }

    private static void probe(String task, long token, long bytes, InetSocketAddress peer, int position) {
        try {
            if (task.equals("handshake")) {
                handshake(peer, position);
                return;
            }
            try (Socket socket = new Socket()) {
                socket.connect(peer, PATIENCE_MS);
                socket.setTcpNoDelay(true);
                DataOutputStream out = new DataOutputStream(socket.getOutputStream());
                out.writeLong(token);
                out.writeBoolean(task.equals("send"));
                if (task.equals("send")) {
                    send(socket, bytes, position);
                } else {
                    echo(socket, position);
                }
            }
        } catch (IOException e) {
            // The pair stays unknown, or keeps the figures that it has.
            System.err.println(e);
        }
    }

    /** Only a whole handshake counts: a refusal may come from a firewall half way. */
    private static void handshake(InetSocketAddress peer, int position) throws IOException {
        // The first also times Java's loading of its classes, and is not counted.
        for (int i = 0; i <= HANDSHAKES; i++) {
            try (Socket socket = new Socket(Proxy.NO_PROXY)) {
                // Setting an option makes the socket, which would otherwise happen while the clock runs.
                socket.setTcpNoDelay(true);
                long start = System.nanoTime();
                socket.connect(peer, PATIENCE_MS);
                if (i > 0) {
                    report(position, (System.nanoTime() - start) / 1e6);
                }
            }
            pause(4 * PAUSE_MS);
        }
    }

    private static void echo(Socket socket, int position) throws IOException {
        socket.setSoTimeout(PATIENCE_MS);
        // The first echo waits for the listener to start a thread, and is not counted.
        for (int i = 0; i <= ECHOES; i++) {
            long start = System.nanoTime();
            socket.getOutputStream().write(i);
            if (socket.getInputStream().read() != i) {
                return;
            } else if (i > 0) {
                report(position, (System.nanoTime() - start) / 1e6);
            }
            pause(PAUSE_MS);
        }
    }

    private static void send(Socket socket, long bytes, int position) throws IOException {
        // A tunnel may compress, and zeros would flatter it.
        byte[] block = new byte[BLOCK];
        new Random().nextBytes(block);
        OutputStream out = socket.getOutputStream();
        long start = System.nanoTime();
        for (long sent = 0; sent < bytes && System.nanoTime() - start < LONGEST_TRANSFER_NS; sent += BLOCK) {
            out.write(block);
        }
        socket.shutdownOutput();
        socket.setSoTimeout(TRANSFER_PATIENCE_MS);
        DataInputStream in = new DataInputStream(socket.getInputStream());
        for (int slice = SLOW_SLICES; slice < SLICES; slice++) {
            report(position, in.readDouble());
        }
    }

    private static void report(int position, double figure) {
        System.out.println(position + " " + figure);
    }
}
