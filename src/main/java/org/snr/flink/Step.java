package org.snr.flink;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.graph.StreamNode;

/** What gets a site as one: an operator, or a source or a sink with all the operators that its connector is made of. */
final class Step {
    /** How SQL's planner describes its operators, as in {@code [7]:Calc(select=[a])}. The number differs between runs. */
    private static final Pattern PLANNED = Pattern.compile("(?:\\[\\d+]:)?([A-Z]\\w+)\\(\\w+=\\[");

    enum Role {
        SOURCE,
        OPERATOR,
        SINK
    }

    final Role role;
    final List<StreamNode> nodes = new ArrayList<>();
    /** One for each stream that enters it. */
    final List<Step> inputs = new ArrayList<>();

    /** The table that it reads or writes, which several steps may share; null if there is none. */
    String table;
    /** Its own, and the same whenever the job is read. */
    String name;
    /** Null if it may run as one copy for each of its inputs. */
    String whyWhole;

    Step(Role role) {
        this.role = role;
    }

    /** Such as {@code Calc}; empty unless SQL's planner made the operator. */
    static String sqlKind(StreamNode node) {
        Matcher planned = PLANNED.matcher(node.getOperatorDescription());
        return planned.lookingAt() ? planned.group(1) : "";
    }

    /** A source's state is its position in the data. */
    boolean mayKeepRecords() {
        return role == Role.SINK || role == Role.OPERATOR && !isSplittable() && SplitRules.mayKeepRecords(nodes.get(0));
    }

    boolean isSplittable() {
        return role == Role.OPERATOR && whyWhole == null;
    }
}
