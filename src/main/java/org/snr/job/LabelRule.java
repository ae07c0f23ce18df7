package org.snr.job;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snr.network.BadInputException;
import org.snr.network.Node;
import org.snr.placement.Option;
import org.snr.placement.Request;

/** Labels that a node must have, written as {@code --within} takes them. */
public final class LabelRule {
    public static final LabelRule ANYWHERE = new LabelRule("", List.of());

    private final Request rule;

    /** @param what names the rule in an error, such as "group G1: within" */
    public LabelRule(String what, List<String> entries) {
        try {
            rule = Request.parse(Map.of(Option.WITHIN.key(), entries));
        } catch (BadInputException e) {
            throw new BadInputException(e.getMessage().replace(Option.WITHIN.toString(), what), e);
        }
    }

    public boolean admits(Node node) {
        return rule.admits(node);
    }

    public boolean isAnywhere() {
        return !rule.has(Option.WITHIN);
    }

    /** For each label, the values of which a node must have one. */
    public Map<String, Set<String>> labels() {
        return rule.within();
    }

    @Override
    public String toString() {
        return String.join(",", rule.values(Option.WITHIN));
    }
}
