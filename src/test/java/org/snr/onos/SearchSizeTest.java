package org.snr.onos;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.placement.Networks.request;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;

class SearchSizeTest {
    /** The sites s100 to s299, with two slots each. */
    private static final Network SITES = Network.of(
            "sites",
            IntStream.range(100, 300)
                    .mapToObj(n -> Node.site("s" + n).withSlots(2))
                    .collect(Collectors.toList()),
            List.of());

    @ParameterizedTest
    @CsvSource({
        "PLACEMENT, --workers 100 --time-limit 60",
        "PLACEMENT, --slots 200",
        "PLACEMENT, --workers 1000000 --exclude s1*",
        "TRADEOFFS, --workers 32"
    })
    void admitsUpToTheLimit(String kind, String options) {
        assertThatCode(() -> size(kind, options).check(SITES)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "PLACEMENT, --workers 101, 10100 routes",
        "PLACEMENT, --slots 201, 10100 routes",
        "PLACEMENT, --workers 2000000000, 39800 routes",
        "PLACEMENT, --workers 31 --source * --sink s1*, 10230 routes",
        "TRADEOFFS, --workers 33, 1056 routes"
    })
    void refusesMoreRoutes(String kind, String options, String cause) {
        assertThatThrownBy(() -> size(kind, options).check(SITES))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(cause);
    }

    private static SearchSize size(String kind, String options) {
        return kind.equals("PLACEMENT")
                ? SearchSize.ofPlacement(request(options))
                : SearchSize.ofTradeoffs(request(options));
    }
}
