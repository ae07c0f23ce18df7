package org.snr.readings;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.slf4j.LoggerFactory;
import org.snr.storm.topology.SpanEdge;

/**
 * An ordinary reliable spout on one {@link Sensor}. It replays what fails, and a successor resumes after the readings
 * that were acknowledged, so an acknowledgement that came too early loses a reading for good.
 */
final class SensorSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1L;
    private static final int PATIENCE_MS = 5000;
    private static final int OFFSET_EVERY = 100;

    private final String[] hosts;
    private final int port;
    private transient String host;
    private transient Notes notes;
    private transient SpoutOutputCollector collector;
    private transient TreeMap<Integer, Values> pending;
    private transient Queue<Integer> failed;
    private transient DataInputStream in;
    private transient String origin;
    private transient int next;
    private transient int saved;
    private transient long retryMillis;

    /** @param hosts the sensor of each task; with none, each task reads the sensor of its own site */
    SensorSpout(List<String> hosts, int port) {
        this.hosts = hosts.toArray(String[]::new);
        this.port = port;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
        host = hosts.length == 0 ? "127.0.0.1" : hosts[context.getThisTaskIndex()];
        notes = new Notes(conf);
        collector = out;
        pending = new TreeMap<>();
        failed = new ArrayDeque<>();
    }

    @Override
    public void nextTuple() {
        try {
            if (!failed.isEmpty()) {
                Integer number = failed.remove();
                collector.emit(pending.get(number), number);
            } else if (in == null && System.currentTimeMillis() >= retryMillis) {
                connect();
            } else if (in != null && in.available() >= Sensor.READING_BYTES) {
                int number = in.readInt();
                Values reading =
                        new Values(origin, number, in.readInt(), in.readLong(), in.readNBytes(Sensor.BODY_BYTES));
                pending.put(number, reading);
                next = number + 1;
                collector.emit(reading, number);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(SensorSpout.class).warn("No sensor at {}:{}: {}", host, port, e.toString());
            in = null;
            retryMillis = System.currentTimeMillis() + 1000;
        }
    }

    private void connect() throws IOException {
        Socket socket = new Socket();
        socket.connect(new InetSocketAddress(host, port), PATIENCE_MS);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 1 << 16));
        origin = in.readUTF();
        notes.replace("reader-" + origin, SpanEdge.site().orElseThrow());
        saved = notes.read("offset-" + origin).map(Integer::valueOf).orElse(0);
        next = Math.max(next, saved);
        new DataOutputStream(socket.getOutputStream()).writeInt(next);
    }

    @Override
    public void ack(Object number) {
        pending.remove(number);
        int offset = pending.isEmpty() ? next : pending.firstKey();
        if (offset >= saved + OFFSET_EVERY || pending.isEmpty()) {
            saved = offset;
            notes.replace("offset-" + origin, Integer.toString(offset));
        }
    }

    @Override
    public void fail(Object number) {
        failed.add((Integer) number);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("origin", "number", "value", "micros", "body"));
    }
}
