package org.snr.lab.healing;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;

/**
 * 1,000 numbered datagrams a second from one host to another, so that each lost one is a millisecond of outage. Ping
 * will not do: it slows down when answers are missing.
 */
final class Pulse {
    private static final int PORT = 5_005;
    private static final int MARGIN = 200;
    private static final long GAP_NANOS = 1_000_000;

    final int sent;
    final int lost;

    private Pulse(int sent, int lost) {
        this.sent = sent;
        this.lost = lost;
    }

    /** What was sent and lost from before the action until datagrams arrive again after it. */
    static Pulse during(Host from, Host to, int bytes, Runnable action) throws IOException {
        Path folder = Files.createTempDirectory(Path.of("target"), "pulse").toAbsolutePath();
        CompletableFuture<Outcome> receiver = start(to, "receive", folder.toString());
        CompletableFuture<Outcome> sender = start(from, "send", folder.toString(), to.ip(), String.valueOf(bytes));
        try {
            Lab.await("the first datagrams").until(() -> Files.exists(folder.resolve("flowing")));
            action.run();
        } finally {
            Files.createFile(folder.resolve("stop"));
        }
        String[] counts = receiver.join().succeeded().out().strip().split(" ");
        sender.join().succeeded();
        return new Pulse(Integer.parseInt(counts[0]), Integer.parseInt(counts[1]));
    }

    private static CompletableFuture<Outcome> start(Host host, String... arguments) {
        List<String> argv = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                Path.of("target", "test-classes").toAbsolutePath().toString(),
                Program.class.getName()));
        argv.addAll(List.of(arguments));
        return CompletableFuture.supplyAsync(
                () -> host.run(Duration.ofMinutes(5), argv), task -> new Thread(task).start());
    }

    /** The two ends. A datagram holds its number, and whether the action is over. */
    static final class Program {
        private Program() {}

        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[1]);
            if (arguments[0].equals("send")) {
                send(folder, new InetSocketAddress(arguments[2], PORT), Integer.parseInt(arguments[3]));
            } else {
                receive(folder);
            }
        }

        private static void send(Path folder, InetSocketAddress to, int bytes) throws IOException {
            ByteBuffer data = ByteBuffer.allocate(bytes);
            try (DatagramSocket socket = new DatagramSocket()) {
                long start = System.nanoTime();
                for (int number = 0; !Files.exists(folder.resolve("done")); number++) {
                    data.putInt(0, number).putInt(4, Files.exists(folder.resolve("stop")) ? 1 : 0);
                    socket.send(new DatagramPacket(data.array(), bytes, to));
                    // After a stall it goes on from now, since a burst would overflow queues by itself.
                    start = Math.max(start + GAP_NANOS, System.nanoTime() - 5 * GAP_NANOS);
                    LockSupport.parkNanos(start - System.nanoTime());
                }
            }
        }

        /** Counts until a margin of datagrams has come after the action, and waits as long again for overtaken ones. */
        private static void receive(Path folder) throws IOException {
            BitSet received = new BitSet();
            ByteBuffer data = ByteBuffer.allocate(8);
            int first = 0;
            int last = 0;
            try (DatagramSocket socket = new DatagramSocket(PORT)) {
                socket.setReceiveBufferSize(4 << 20);
                for (int count = 1, after = 0; after < 2 * MARGIN; count++) {
                    socket.receive(new DatagramPacket(data.array(), data.capacity()));
                    received.set(data.getInt(0));
                    after += data.getInt(4);
                    last = after <= MARGIN ? data.getInt(0) : last;
                    if (count == MARGIN) {
                        first = data.getInt(0);
                        Files.createFile(folder.resolve("flowing"));
                    }
                }
            } finally {
                Files.createFile(folder.resolve("done"));
            }
            System.out.println((last - first) + " "
                    + (last - first - received.get(first, last).cardinality()));
        }
    }
}
