package org.snr.onos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snr.placement.Networks;

class OrderTest {
    @Test
    void theCanonicalOptionsAreThoseThatAreStored() {
        Map<String, List<String>> given = Networks.options("--workers 3.0 --weights cost=1,delay=3 --time-limit 10.0"
                + " --within b=y,a=x --spread zone=02 --routing ANY --max-delay 1e1 --require b,a,,b --cluster c"
                + " --auto-rebalance 10 --hold-down 300 --job a.jar --job-arg z,y --job-arg a --set k=v");

        Order order = Order.parse(given);

        assertThat(order.toOptions())
                .hasToString("{auto-rebalance=[10.0], cluster=[c], hold-down=[300.0],"
                        + " job=[a.jar], job-arg=[z,y, a], max-delay=[10], require=[a, b], routing=[any], set=[k=v],"
                        + " spread=[zone=2], weights=[delay=0.75, cost=0.25], within=[a=x, b=y], workers=[3]}");
        assertThat(Order.parse(order.toOptions())).isEqualTo(order);
    }
}
