package org.snr.placement;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;

/** The nodes that users mean by ids, unique labels and globs. */
public final class NodeNames {
    private NodeNames() {}

    /** Each node once, in the order named. A glob matches ids and labels, of sites only unless {@code anyNode}. */
    public static List<Node> resolve(Network network, List<String> names, boolean anyNode) {
        Set<Node> found = new LinkedHashSet<>();
        for (String name : names) {
            if (network.indexOf(name) >= 0 || name.indexOf('*') < 0 && name.indexOf('?') < 0) {
                found.add(network.resolve(name));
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
                throw new BadInputException(
                        name + " matches no " + (anyNode ? "node" : "site") + " of " + network.name());
            }
        }
        return new ArrayList<>(found);
    }

    /** The sites that lists of names mean, where commas part the names of a list. */
    public static List<Node> sitesIn(Network network, List<String> lists) {
        return resolve(network, Request.split(lists), false);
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
