package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Controller.order;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.snr.onos.Answer;
import org.snr.onos.Precondition;
import org.snr.placement.Search;

class PreconditionTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    @Test
    void ofRequestsThatAllExpectANewNameOneGetsThrough() {
        onos.startNode();
        List<CompletableFuture<Answer>> answers = IntStream.range(0, 8)
                .mapToObj(user -> CompletableFuture.supplyAsync(
                        () -> onos.nodes
                                .get(user % 2)
                                .place(
                                        "etl",
                                        order("--workers 2 --time-limit " + (1 + user)),
                                        Optional::isEmpty,
                                        new Search()),
                        task -> new Thread(task).start()))
                .collect(Collectors.toList());

        await(() -> assertThat(answers).allMatch(CompletableFuture::isDone));
        assertThat(answers)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .hasSize(7);
        assertThat(onos.app().get("etl").generation()).isEqualTo(1);
    }

    @Test
    void aRevisionOutlastsARepairButNotARemoval() {
        Precondition seen =
                Optional.of(onos.place("etl", "--workers 2").placement().revision())::equals;
        onos.fabric.setCable(1, 2, false);
        await(() -> assertThat(onos.path("etl", "s1", "s2")).hasSize(4));
        onos.app().remove("etl", seen, false);
        onos.place("etl", "--workers 2");

        List<ThrowingCallable> stale = List.of(
                () -> onos.app().place("etl", order("--workers 3"), seen, new Search()),
                () -> onos.app().rebalance("etl", seen, false, new Search()),
                () -> onos.app().remove("etl", seen, false));

        stale.forEach(request -> assertThatThrownBy(request)
                .hasMessageEndingWith("which the request did not expect; nothing was changed"));
        assertThat(onos.app().get("etl").placement().workers()).hasSize(2);
    }
}
