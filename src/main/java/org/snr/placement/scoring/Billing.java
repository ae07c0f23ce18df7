package org.snr.placement.scoring;

import java.util.Arrays;
import java.util.Optional;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.option.Decimals;

/** How rates and slots become dollars a month. A month is 730 hours, and a GB is 10^9 bytes. */
public final class Billing {
    public static final double HOURS_PER_MONTH = 730;
    public static final double GB_PER_MONTH_AT_1_MBPS = HOURS_PER_MONTH * 3600 / 8000;

    private Billing() {}

    /** By node, the dollars a month for one slot. An unknown price is the highest known; empty if none is known. */
    public static Optional<double[]> slotPrices(Network network) {
        double[] prices = new double[network.nodes().size()];
        Arrays.setAll(prices, position -> {
            Node node = network.nodes().get(position);
            String price = node.labels().get(Node.SLOT_PRICE);
            return price == null || !node.isSite()
                    ? Double.NaN
                    : HOURS_PER_MONTH * Decimals.parse("site " + node + ": " + Node.SLOT_PRICE, price);
        });
        double highest = Arrays.stream(prices).filter(Double::isFinite).max().orElse(Double.NaN);
        Arrays.setAll(prices, node -> Double.isNaN(prices[node]) ? highest : prices[node]);
        return Double.isNaN(highest) ? Optional.empty() : Optional.of(prices);
    }
}
