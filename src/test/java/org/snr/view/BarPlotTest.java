package org.snr.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BarPlotTest {
    @Test
    void barsAreToScaleAndNamesStayText() {
        BarPlot plot = new BarPlot("p99 (ms)");
        plot.add("<script>", "slow", 100);
        plot.add("<script>", "fast", 50, 40, 60);
        plot.add("<script>", "unmeasured", Double.NaN);

        assertThat(plot.toSvg())
                .contains("width='170.0'", "width='85.0'", "M168.0 59H202.0", "&#60;script&#62;")
                .doesNotContain("<script>", "unmeasured");
    }
}
