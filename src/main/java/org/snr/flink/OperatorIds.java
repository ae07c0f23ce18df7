package org.snr.flink;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.graph.StreamNode;

/**
 * Keeps the ids under which a plain run of the job saves its state.
 *
 * <p>An operator without a uid gets its id from the graph's shape and chains, which pinning changes. Flink's
 * {@code setUidHash} would let a pinned job read a plain job's state, but it would write under other ids, with no way back.
 * An operator with a uid has the 128-bit MurmurHash3 of it as its id, and that hash can be run backwards. So each operator
 * gets a uid whose hash is the id that it had.
 */
final class OperatorIds {
    private static final long C1 = 0x87c37b91114253d5L;
    private static final long C2 = 0x4cf5ad432745937fL;
    private static final long ADDED_1 = 0x52dce729L;
    private static final long ADDED_2 = 0x38495ab5L;
    private static final long C1_INVERSE = inverse(C1);
    private static final long C2_INVERSE = inverse(C2);
    private static final long FIVE_INVERSE = inverse(5);

    private static final int LENGTH = 32;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long PREFIX =
            littleEndian("snr-same".getBytes(StandardCharsets.US_ASCII)).getLong();

    private OperatorIds() {}

    /** Call it before anything changes the graph. */
    static void fix(StreamGraph graph) {
        Map<Integer, byte[]> plain = new StreamGraphHasherV2().traverseStreamGraphAndGenerateHashes(graph);
        for (StreamNode node : graph.getStreamNodes()) {
            if (node.getTransformationUID() == null) {
                graph.setTransformationUID(node.getId(), uidFor(plain.get(node.getId())));
            }
        }
        new StreamGraphHasherV2().traverseStreamGraphAndGenerateHashes(graph).forEach((node, id) -> {
            if (!Arrays.equals(id, plain.get(node))) {
                throw new JobRefusal("this release of Flink derives its operators' ids in a way that SNR does not know,"
                        + " so the job's state would not survive");
            }
        });
    }

    /**
     * Two blocks of 16 bytes. The first is a prefix and a counter, and the second is solved for. About one counter in
     * 65,536 gives a second block of ASCII, which UTF-8 leaves as it is.
     */
    static String uidFor(byte[] id) {
        ByteBuffer wanted = littleEndian(id);
        long end1 = wanted.getLong();
        long end2 = wanted.getLong();
        end2 -= end1;
        end1 = unmix(end1 - end2);
        end2 = unmix(end2) - end1;
        end1 = (end1 - end2) ^ LENGTH;
        end2 ^= LENGTH;

        long h1 = Long.rotateLeft(Long.rotateLeft(PREFIX * C1, 31) * C2, 27) * 5 + ADDED_1;
        for (long attempt = 0; ; attempt++) {
            long counter = letters(attempt);
            long h2 = (Long.rotateLeft(Long.rotateLeft(counter * C2, 33) * C1, 31) + h1) * 5 + ADDED_2;
            long mixed1 = Long.rotateRight((end1 - ADDED_1) * FIVE_INVERSE - h2, 27) ^ h1;
            long mixed2 = Long.rotateRight((end2 - ADDED_2) * FIVE_INVERSE - end1, 31) ^ h2;
            long k1 = Long.rotateRight(mixed1 * C2_INVERSE, 31) * C1_INVERSE;
            long k2 = Long.rotateRight(mixed2 * C1_INVERSE, 33) * C2_INVERSE;
            if (((k1 | k2) & HIGH_BITS) == 0) {
                ByteBuffer uid = littleEndian(new byte[LENGTH]);
                uid.putLong(PREFIX).putLong(counter).putLong(k1).putLong(k2);
                return new String(uid.array(), StandardCharsets.US_ASCII);
            }
        }
    }

    /** Eight letters from a to p. */
    private static long letters(long number) {
        long letters = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            letters = letters << 8 | 'a' + (number >> 4 * i & 15);
        }
        return letters;
    }

    /** Undoes the hash's final mix. A shift by 33 of 64 bits undoes itself. */
    private static long unmix(long mixed) {
        long value = (mixed ^ mixed >>> 33) * inverse(0xc4ceb9fe1a85ec53L);
        value = (value ^ value >>> 33) * inverse(0xff51afd7ed558ccdL);
        return value ^ value >>> 33;
    }

    private static long inverse(long odd) {
        return BigInteger.valueOf(odd)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
