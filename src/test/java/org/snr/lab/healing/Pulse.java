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
    private static final int WARM_UP = 300;
    private static final long GAP_NANOS = 1_000_000;

    final int sent;
    final int lost;

    private Pulse(int sent, int lost) {
        this.sent = sent;
        this.lost = lost;
    }

    /** What was sent and lost while the action ran. The way must be open before and after it. */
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

    /** The two ends. A datagram holds its number, and that of the last one that counts, or -1 until that is known. */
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
                int last = -1;
                for (int number = 0; !Files.exists(folder.resolve("done")); number++) {
                    if (last < 0 && Files.exists(folder.resolve("stop"))) {
                        last = number;
                    }
                    socket.send(new DatagramPacket(
                            data.putInt(0, number).putInt(4, last).array(), bytes, to));
                    // After a stall it goes on from now, since a burst would overflow queues by itself.
                    start = Math.max(start + GAP_NANOS, System.nanoTime() - 5 * GAP_NANOS);
                    LockSupport.parkNanos(start - System.nanoTime());
                }
            }
        }

        private static void receive(Path folder) throws IOException {
            BitSet received = new BitSet();
            ByteBuffer data = ByteBuffer.allocate(8);
            int first = -1;
            try (DatagramSocket socket = new DatagramSocket(PORT)) {
                socket.setReceiveBufferSize(4 << 20);
                // Packets that a shorter route overtook still come after the last one.
                for (int count = 1; data.getInt(4) <= 0 || data.getInt(0) < data.getInt(4) + WARM_UP; count++) {
                    socket.receive(new DatagramPacket(data.array(), data.capacity()));
                    received.set(data.getInt(0));
                    if (count == WARM_UP) {
                        first = data.getInt(0);
                        Files.createFile(folder.resolve("flowing"));
                    }
                }
            } finally {
                Files.createFile(folder.resolve("done"));
            }
            int sent = data.getInt(4) - first;
            System.out.println(
                    sent + " " + (sent - received.get(first, first + sent).cardinality()));
        }
    }
}
