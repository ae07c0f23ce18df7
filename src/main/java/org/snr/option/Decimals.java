package org.snr.option;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.snr.network.BadInputException;

/** Numbers as users type and read them. */
public final class Decimals {
    private static final int DIGITS = 6;
    /** Drops what a sum of doubles adds to its last digits, so that 0.1 + 0.2 rounds up to 0.3. */
    private static final MathContext WITHOUT_NOISE = new MathContext(13);

    private Decimals() {}

    /** A number that is finite and not negative; {@code what} names it in the error. */
    public static double parse(String what, String text) {
        double number;
        try {
            number = new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new BadInputException(what + " " + text + " is not a number", e);
        }
        if (number < 0 || Double.isInfinite(number)) {
            throw new BadInputException(what + " " + text + (number < 0 ? " is negative" : " is too large"));
        }
        return number;
    }

    /** A whole number of at least one. */
    static int parseCount(String what, String text) {
        double number = parse(what, text);
        if (number < 1 || number != Math.rint(number)) {
            throw new BadInputException(what + " " + text + " must be a whole number, 1 or more");
        }
        if (number > Integer.MAX_VALUE) {
            throw new BadInputException(what + " " + text + " is too large");
        }
        return (int) number;
    }

    public static String exact(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** Short, and never less: a ceiling that is suggested this way still works. */
    public static String roundedUp(double number) {
        return rounded(number, RoundingMode.CEILING);
    }

    /** Short, and never more. */
    public static String roundedDown(double number) {
        return rounded(number, RoundingMode.FLOOR);
    }

    private static String rounded(double number, RoundingMode mode) {
        return BigDecimal.valueOf(number)
                .round(WITHOUT_NOISE)
                .round(new MathContext(DIGITS, mode))
                .stripTrailingZeros()
                .toPlainString();
    }
}
