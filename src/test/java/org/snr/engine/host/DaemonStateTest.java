package org.snr.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class DaemonStateTest {
    @Test
    void aCrashThatWasMendedBetweenTwoLooksIsStillReported() {
        DaemonState state = new DaemonState("kept pid keep.sh crashes=1 status=137 ago=14");

        assertThat(state.trouble(Duration.ofSeconds(15))).contains("ended with status 137, and is being started again");
        assertThat(state.trouble(Duration.ofSeconds(3))).isEmpty();
    }
}
