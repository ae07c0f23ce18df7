package org.snr.flink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OperatorIdsTest {
    @Test
    void findsAUidThatHashesToAnyId() {
        Random random = new Random(1);
        byte[] id = new byte[16];
        for (int i = 0; i < 100; i++, random.nextBytes(id)) {
            String uid = OperatorIds.uidFor(id);

            assertThat(Hashing.murmur3_128(0).hashString(uid, UTF_8).asBytes()).isEqualTo(id);
        }
    }
}
