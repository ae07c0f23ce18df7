package org.snr.readings;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/**
 * The local step: twenty readings of an origin become one summary of a reading's size. It lists their numbers and
 * values, so that later steps can tell a replay.
 */
final class SummaryBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;
    private static final int READINGS = 20;
    private static final long IDLE_MICROS = 1_000_000;

    private transient Notes notes;
    private transient OutputCollector collector;
    private transient Map<String, List<Tuple>> windows;
    private transient long latestMicros;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
        notes = new Notes(conf);
        collector = out;
        windows = new HashMap<>();
    }

    @Override
    public void execute(Tuple input) {
        if (!TupleUtils.isTick(input)) {
            latestMicros = Notes.nowMicros();
            List<Tuple> window = windows.computeIfAbsent(input.getStringByField("origin"), key -> new ArrayList<>());
            window.add(input);
            if (window.size() == READINGS) {
                summarize(window);
            }
        } else if (Notes.nowMicros() - latestMicros > IDLE_MICROS) {
            // After replays, the last window may never fill.
            windows.values().stream().filter(window -> !window.isEmpty()).forEach(this::summarize);
        }
    }

    private void summarize(List<Tuple> window) {
        ByteBuffer body = ByteBuffer.allocate(Sensor.BODY_BYTES).putInt(window.size());
        window.forEach(
                reading -> body.putInt(reading.getIntegerByField("number")).putInt(reading.getIntegerByField("value")));
        Tuple last = window.get(window.size() - 1);
        int number = last.getIntegerByField("number");
        long micros = last.getLongByField("micros");
        notes.latency("local", number, micros);
        collector.emit(window, new Values(last.getStringByField("origin"), number, micros, body.array()));
        window.forEach(collector::ack);
        window.clear();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("origin", "number", "micros", "body"));
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
    }
}
