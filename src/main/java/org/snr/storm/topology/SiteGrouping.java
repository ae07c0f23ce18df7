package org.snr.storm.topology;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.grouping.LoadAwareCustomStreamGrouping;
import org.apache.storm.grouping.LoadMapping;
import org.apache.storm.spout.CheckpointSpout;
import org.apache.storm.task.WorkerTopologyContext;

/**
 * Any of Storm's groupings, over the tasks of this site alone.
 *
 * <p>A site's replica of a local group is one worker, and Storm restarts a worker whose executors change, so the
 * targets are fixed for the grouping's life. With no target here it fails rather than send a tuple elsewhere.
 */
final class SiteGrouping implements LoadAwareCustomStreamGrouping {
    private static final long serialVersionUID = 1L;

    private final Grouping declared;
    private transient WorkerTopologyContext context;
    private transient GlobalStreamId stream;
    private transient List<Integer> targets;
    private transient LoadAwareCustomStreamGrouping narrowed;

    SiteGrouping(Grouping declared) {
        this.declared = declared;
    }

    @Override
    public void prepare(WorkerTopologyContext worker, GlobalStreamId input, List<Integer> everywhere) {
        context = worker;
        stream = input;
        targets = here(everywhere);
        if (!targets.isEmpty()) {
            narrowed = GrouperFactory.mkGrouper(
                    context,
                    stream.get_componentId(),
                    stream.get_streamId(),
                    context.getComponentOutputFields(stream),
                    declared,
                    targets,
                    Map.of(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true));
        }
    }

    private List<Integer> here(List<Integer> tasks) {
        return tasks.stream().filter(context.getThisWorkerTasks()::contains).collect(Collectors.toList());
    }

    @Override
    public List<Integer> chooseTasks(int task, List<Object> values) {
        if (narrowed == null) {
            throw new IllegalStateException("no task in this worker subscribes to " + stream.get_componentId()
                    + ", and local tuples may not leave the site; Nimbus must run SNR's scheduler");
        }
        if (CheckpointSpout.CHECKPOINT_STREAM_ID.equals(stream.get_streamId())) {
            return onBehalfOfAllSites(task);
        }
        return Bracket.of(values) == null ? narrowed.chooseTasks(task, values) : targets;
    }

    /** A bolt waits for one checkpoint from each upstream task anywhere, so this site's senders make up the count. */
    private List<Integer> onBehalfOfAllSites(int task) {
        List<Integer> everywhere = context.getComponentTasks(stream.get_componentId());
        List<Integer> senders = here(everywhere);
        int copies = (everywhere.size() + senders.indexOf(task)) / senders.size();
        List<Integer> chosen = new ArrayList<>();
        Collections.nCopies(copies, targets).forEach(chosen::addAll);
        return chosen;
    }

    @Override
    public void refreshLoad(LoadMapping load) {
        if (narrowed != null) {
            narrowed.refreshLoad(load);
        }
    }
}
