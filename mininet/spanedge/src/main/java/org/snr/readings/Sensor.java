package org.snr.readings;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * A source at an edge site: a numbered log of readings, which a reader takes over TCP from any position. A reading's
 * value follows from its number, so every run sees the same data.
 *
 * <p>Arguments: the origin's name, the port, readings a second, and a file that says how many exist so far.
 */
public final class Sensor {
    static final int READING_BYTES = 1000;
    /** What follows a reading's number, value and time. */
    static final int BODY_BYTES = READING_BYTES - 2 * Integer.BYTES - Long.BYTES;

    private static final int TICK_MS = 25;

    private Sensor() {}

    public static void main(String[] arguments) throws IOException {
        try (ServerSocket server = new ServerSocket(Integer.parseInt(arguments[1]))) {
            while (true) {
                Socket reader = server.accept();
                new Thread(() -> serve(reader, arguments[0], Integer.parseInt(arguments[2]), Path.of(arguments[3])))
                        .start();
            }
        }
    }

    private static void serve(Socket reader, String origin, int perSecond, Path limitFile) {
        try (reader) {
            reader.setTcpNoDelay(true);
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(reader.getOutputStream(), 1 << 16));
            out.writeUTF(origin);
            out.flush();
            int next = new DataInputStream(reader.getInputStream()).readInt();
            byte[] body = new byte[BODY_BYTES];
            for (long due = System.currentTimeMillis(); ; due += TICK_MS) {
                Thread.sleep(Math.max(0, due - System.currentTimeMillis()));
                int limit = Integer.parseInt(Files.readString(limitFile).strip());
                for (int end = Math.min(limit, next + perSecond * TICK_MS / 1000); next < end; next++) {
                    SplittableRandom random = new SplittableRandom((long) origin.hashCode() << 32 | next);
                    random.nextBytes(body);
                    out.writeInt(next);
                    out.writeInt(random.nextInt(1000));
                    out.writeLong(Notes.nowMicros());
                    out.write(body);
                }
                out.flush();
            }
        } catch (IOException | InterruptedException e) {
            System.err.println("a reader has left: " + e);
        }
    }
}
