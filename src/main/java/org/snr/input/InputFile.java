package org.snr.input;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.snr.network.BadInputException;

/** A file being read. It knows how far the reader has come, so that each error names the file and the line. */
public final class InputFile {
    private static final int MEGABYTE = 1 << 20;
    private static final int LONGEST_CAUSE = 400;

    private final String name;
    private final byte[] bytes;
    private final Consumer<String> notes;
    private final Set<String> said = new HashSet<>();
    private int line;

    public InputFile(String name, byte[] bytes, Consumer<String> notes) {
        this.name = name;
        this.bytes = bytes;
        this.notes = notes;
    }

    public static InputFile of(Path file, Consumer<String> notes) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            InputLimit.MEGABYTES.check(megabytes(Files.size(file)));
            // A pipe has no size until it has been read.
            byte[] bytes = in.readNBytes(InputLimit.MEGABYTES.most * MEGABYTE + 1);
            InputLimit.MEGABYTES.check(megabytes(bytes.length));
            return new InputFile(file.toString(), bytes, notes);
        } catch (IOException e) {
            throw new BadInputException("cannot read " + e.getMessage(), e);
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    public static long megabytes(long bytes) {
        return (bytes + MEGABYTE - 1) / MEGABYTE;
    }

    /** The text, unless decoding it has lost a character. */
    public static String legible(String text) {
        if (text.indexOf('\ufffd') >= 0) {
            throw new BadInputException("this is not UTF-8 text; save the file as UTF-8");
        }
        return text;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int line() {
        return line;
    }

    /** Moves on to a line; 0 stands for the file as a whole. */
    public void at(int lineNumber) {
        line = lineNumber;
    }

    /** Tells the user, once, of something that was taken for granted or left out. */
    public void note(String text) {
        if (said.add(text)) {
            notes.accept(name + ": " + text);
        }
    }

    public BadInputException error(String cause) {
        // A cause quotes the file, in which one cell may run to megabytes.
        String brief = cause.length() > LONGEST_CAUSE ? cause.substring(0, LONGEST_CAUSE) + "..." : cause;
        return new Located(name + (line > 0 ? " line " + line : "") + ": " + brief);
    }

    /** Runs a step of reading, and adds the file and the line to any bad input that it meets. */
    public <T, E extends Exception> T locating(Step<T, E> step) throws E {
        try {
            return step.run();
        } catch (BadInputException e) {
            throw e instanceof Located ? e : error(e.getMessage());
        }
    }

    public interface Step<T, E extends Exception> {
        T run() throws E;
    }

    private static final class Located extends BadInputException {
        private static final long serialVersionUID = 1L;

        Located(String message) {
            super(message);
        }
    }
}
