package org.snr.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void alignsDecimalPointsAndWideLettersAndDropsEmptyColumns() {
        Table table = new Table("SITE", "NAME", "ms")
                .row("\u6771\u4eac", null, 1.23456)
                .row("oslo1", "", 12345.6);
        assertThat(table.lines()).containsExactly("SITE          ms", "\u6771\u4eac       1.235", "oslo1  12346");
    }

    @Test
    void aNameCannotSteerTheTerminal() {
        assertThat(new Table("SITE").row("a\u001b[2J\nb").lines()).containsExactly("SITE", "a\\u001b[2J\\u000ab");
    }
}
