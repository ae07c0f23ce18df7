package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.placement.Networks.request;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.BadInputException;

class RequestTest {
    @Test
    void twoSpellingsOfOneRequestAreEqual() {
        Request plain = request("--workers 3 --weights delay=0.75,cost=0.25 --require a,b");
        Request wordy = request(
                "--require b --require a,a --weights cost=1 --weights delay=3,bandwidth=0 --workers 3.0 --time-limit 10");

        assertThat(wordy).isEqualTo(plain).hasSameHashCodeAs(plain).hasToString(plain.toString());
    }

    @Test
    void theCanonicalOptionsReadBackUnchanged() {
        for (int seed = 0; seed < 300; seed++) {
            Request request = new RandomCase(seed).request;

            assertThat(Request.parse(request.toOptions())).isEqualTo(request);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--workers 0 | --workers 0 must be a whole number, 1 or more",
                "--workers 2.5 | must be a whole number",
                "--workers 99999999999 | is too large",
                "--workers 2 --workers 3 | --workers is given 2 times",
                "--workers 2 --slots 3 | give --slots or --workers, not both",
                "--weights delay=-1 | delay weight -1 is negative",
                "--weights delay=0,cost=0 | the weights are all zero",
                "--weights delay=NaN | is not a number",
                "--weights speed=1 | speed=1 is not delay=W",
                "--weights delay=1,delay=2 | names delay twice",
                "--routing sideways | must be any or direct",
                "--time-limit 0 | must be above zero",
                "--max-delay 1e999 | is too large",
                "--data-share 1.5 | must be between 0 and 1",
                "--within eu | --within eu is not LABEL=VALUE",
                "--spread zone=many | many is not a number",
                "--require , | --require is empty",
                "--wrokers 3 | unknown option wrokers"
            })
    void refusesAWrongOptionByName(String options, String message) {
        assertThatThrownBy(() -> request(options))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anOptionWithNoValuesIsNotGiven() {
        assertThat(Request.parse(Map.of("workers", List.of("2"), "require", List.of())))
                .isEqualTo(Request.forWorkers(2));
    }
}
