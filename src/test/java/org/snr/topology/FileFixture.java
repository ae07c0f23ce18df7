package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.snr.network.BadInputException;
import org.snr.network.Network;

/** What the readers' tests share: files in a scratch folder, and the notes that reading them gave. */
public abstract class FileFixture {
    final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    Path save(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path save(String name, String text) {
        return save(name, text.getBytes(StandardCharsets.UTF_8));
    }

    TopologyFile file(String name, String text) {
        return new TopologyFile(save(name, text)).withNotes(notes::add);
    }

    protected Network read(String name, String text) {
        return file(name, text).read();
    }

    static void assertRefused(TopologyFile file, String message) {
        assertThatThrownBy(file::read).isInstanceOf(BadInputException.class).hasMessageContaining(message);
    }

    static void assertSame(Network actual, Network expected) {
        assertThat(actual.nodes()).isEqualTo(expected.nodes());
        assertThat(actual.links()).isEqualTo(expected.links());
    }

    void assertNoted(String text) {
        assertThat(notes).anySatisfy(note -> assertThat(note).contains(text));
    }

    /** Each link as {@code from>to delay}, sorted. */
    static List<String> delays(Network network) {
        return network.links().stream()
                .map(link -> link.from() + ">" + link.to() + " " + link.delayMs())
                .sorted()
                .collect(Collectors.toList());
    }

    static double delay(Network network, String link) {
        return network.link(link).orElseThrow().delayMs();
    }
}
