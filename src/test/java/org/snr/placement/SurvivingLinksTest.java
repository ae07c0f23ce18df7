package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.placement.Networks.place;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;

/** {@code --survive cut}. */
class SurvivingLinksTest {
    /** The closest pair, d and e, hangs off a ring. */
    private final Network ring = Networks.of("a-b 5 100", "b-c 6 100", "c-a 7 100", "c-d 2 100", "d-e 1 100");

    @Test
    void sitesWithOneWayInAreLeftOutAndTheRefusalSaysSo() {
        assertThat(place(ring, "--workers 2").workers()).containsExactlyInAnyOrder("d", "e");
        assertThat(place(ring, "--workers 2 --survive cut").workers()).containsExactlyInAnyOrder("a", "b");
        assertThatThrownBy(() -> place(ring, "--workers 4 --survive cut"))
                .hasMessageContainingAll("at most 3", "--survive cut");
        assertThatThrownBy(() -> place(ring.withDirectRouting(), "--workers 2 --survive cut"))
                .hasMessageContaining("do not relay");
    }

    @Test
    void aWayRoundThatLeavesTheRegionDoesNotCount() {
        Network labelled = ring.withNodes(
                node -> node.withLabels(Map.of("region", node.id().equals("c") ? "us" : "eu")));

        assertThatThrownBy(() -> place(labelled, "--workers 2 --survive cut --within region=eu"))
                .isInstanceOf(NoPlacementException.class);
    }

    @Test
    void aLinkIsKeptExactlyIfItsEndsStayJoinedWithoutItsCable() {
        Random random = new Random(1);
        Set<Boolean> seen = new HashSet<>();
        for (int round = 0; round < 300; round++) {
            List<Node> nodes = "abcdefgh"
                    .chars()
                    .mapToObj(name -> Node.site(Character.toString(name)))
                    .toList();
            List<Link> links = new ArrayList<>();
            for (int cable = 4 + random.nextInt(8); cable > 0; cable--) {
                int from = random.nextInt(8);
                Link link = Link.of(
                        cable + ">",
                        nodes.get(from).id(),
                        nodes.get((from + 1 + random.nextInt(7)) % 8).id());
                links.addAll(List.of(link, link.reversed(cable + "<")));
            }
            Network kept = SurvivingLinks.of(Network.of("random", nodes, links), Request.forWorkers(2));
            for (Link cut : links) {
                Set<String> reached = new HashSet<>(Set.of(cut.from()));
                nodes.forEach(step -> links.stream()
                        .filter(link -> link != cut && reached.contains(link.from()))
                        .forEach(link -> reached.add(link.to())));
                assertThat(kept.link(cut.id()).isPresent())
                        .as("%s of %s", cut, links)
                        .isEqualTo(reached.contains(cut.to()));
                seen.add(reached.contains(cut.to()));
            }
        }
        assertThat(seen).hasSize(2);
    }
}
