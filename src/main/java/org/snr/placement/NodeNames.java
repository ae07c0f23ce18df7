package org.snr.placement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.option.ValueType;

/** The nodes that users mean by ids, unique labels and globs, and what messages call them. */
public final class NodeNames {
    private static final int MOST_LISTED = 12;

    private NodeNames() {}

    /** The node's label, and its id too if the label alone could mean another. */
    public static String of(Network network, String id) {
        String label = network.node(id).map(Node::label).orElse(id);
        boolean unique = label.equals(id)
                || network.nodes().stream()
                                .filter(node ->
                                        node.label().equals(label) || node.id().equals(label))
                                .count()
                        == 1;
        return unique ? label : label + " (" + id + ")";
    }

    public static String of(Network network, Collection<String> ids) {
        return ids.stream().map(id -> of(network, id)).collect(Collectors.joining(", "));
    }

    /** The node with this id or unique label. */
    public static Node one(Network network, String name) {
        try {
            return network.resolve(name);
        } catch (BadInputException unknown) {
            throw new BadInputException(unknown.getMessage() + inAnotherCase(network, name), unknown);
        }
    }

    private static String inAnotherCase(Network network, String name) {
        String glob = name.toLowerCase(Locale.ROOT);
        return network.nodes().stream()
                .flatMap(node -> List.of(node.label(), node.id()).stream())
                .filter(known -> !matches(name, known) && matches(glob, known.toLowerCase(Locale.ROOT)))
                .findFirst()
                .map(known -> "; capitals count, as in " + known)
                .orElse("");
    }

    /** The first of these labels' values that no node has, in words, with those that it may stand for. */
    public static Optional<String> unknownValue(Network network, Map<String, Set<String>> labels) {
        for (Map.Entry<String, Set<String>> label : labels.entrySet()) {
            Set<String> known = values(network.nodes(), label.getKey());
            for (String value : label.getValue()) {
                if (!known.contains(value)) {
                    String meant = known.stream()
                            .filter(value::equalsIgnoreCase)
                            .findFirst()
                            .map(other -> ", though some have " + label.getKey() + "=" + other)
                            .orElse(known.isEmpty() ? "" : ", only " + some(known));
                    return Optional.of("no node has " + label.getKey() + "=" + value + meant);
                }
            }
        }
        return Optional.empty();
    }

    /** The values that these nodes have for a label. */
    public static Set<String> values(Collection<Node> nodes, String label) {
        return nodes.stream()
                .map(node -> node.labels().get(label))
                .filter(value -> value != null)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static String some(Set<String> values) {
        return values.stream()
                .limit(MOST_LISTED)
                .collect(Collectors.joining(", ", "", values.size() > MOST_LISTED ? " and more" : ""));
    }

    /** Each node once, in the order named. A glob matches ids and labels, of sites only unless {@code anyNode}. Those are sources and sinks, which may have rates. */
    public static List<Node> resolve(Network network, List<String> names, boolean anyNode) {
        Set<Node> found = new LinkedHashSet<>();
        for (String entry : names) {
            String name = anyNode ? withoutRate(network, entry) : entry;
            if (network.indexOf(name) >= 0 || name.indexOf('*') < 0 && name.indexOf('?') < 0) {
                found.add(one(network, name));
                continue;
            }
            boolean matched = false;
            for (Node node : network.nodes()) {
                if ((anyNode || node.isSite()) && (matches(name, node.id()) || matches(name, node.label()))) {
                    found.add(node);
                    matched = true;
                }
            }
            if (!matched) {
                throw new BadInputException(name + " matches no " + (anyNode ? "node" : "site") + " of "
                        + network.name() + inAnotherCase(network, name));
            }
        }
        return new ArrayList<>(found);
    }

    /** An entry such as {@code paris=200} without its rate. A node's own name keeps any equals sign that it has. */
    static String withoutRate(Network network, String entry) {
        int sign = entry.lastIndexOf('=');
        boolean isName = sign <= 0
                || network.nodes().stream().anyMatch(node -> matches(entry, node.id()) || matches(entry, node.label()));
        return isName ? entry : entry.substring(0, sign).strip();
    }

    /** The sites that lists of names mean, where commas part the names of a list. */
    public static List<Node> sitesIn(Network network, List<String> lists) {
        return resolve(network, ValueType.split(lists), false);
    }

    /** Goes back only to the last star, so no glob can take exponential time, as its regular expression could. */
    private static boolean matches(String glob, String text) {
        int at = 0;
        int star = -1;
        int resume = 0;
        int read = 0;
        while (read < text.length()) {
            char wanted = at < glob.length() ? glob.charAt(at) : 0;
            if (wanted == '*') {
                star = ++at;
                resume = read;
            } else if (at < glob.length() && (wanted == '?' || wanted == text.charAt(read))) {
                at++;
                read++;
            } else if (star >= 0) {
                at = star;
                read = ++resume;
            } else {
                return false;
            }
        }
        return glob.substring(at).replace("*", "").isEmpty();
    }
}
