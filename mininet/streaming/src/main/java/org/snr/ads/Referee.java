package org.snr.ads;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Feeds one run of a job, times its results and checks every count. Its arguments are EVENTS_PER_SECOND WARM_UP_MS
 * MEASURE_MS PATIENCE_MS BACKLOG_MS and then the query's.
 *
 * <p>It prints "ready", and starts to send. Once the job has caught up it prints "measuring FROM TO", in the clock's
 * milliseconds. Last comes "result" and a JSON object.
 */
public final class Referee {
    private static final long POLL_MS = 100;
    /** Time for whoever watches the run to get ready. */
    private static final long NOTICE_MS = 1000;

    private static final double STILL_FALLING = 0.8;

    private final Query query;
    private final Store store;
    private final Generator generator;
    private final int perSecond;
    private final long patienceMs;

    private Referee(Query query, int perSecond, long patienceMs) throws Exception {
        this.query = query;
        this.perSecond = perSecond;
        this.patienceMs = patienceMs;
        store = query.store();
        generator = new Generator(query, perSecond);
    }

    public static void main(String[] arguments) throws Exception {
        Query query = new Query(Arrays.copyOfRange(arguments, 5, arguments.length));
        Referee referee = new Referee(query, Integer.parseInt(arguments[0]), Long.parseLong(arguments[3]));
        Map<String, Object> result =
                referee.judge(Long.parseLong(arguments[1]), Long.parseLong(arguments[2]), Long.parseLong(arguments[4]));
        System.out.println("result " + new Gson().toJson(result));
    }

    private Map<String, Object> judge(long warmUpMs, long measureMs, long backlogMs) throws InterruptedException {
        long began = System.currentTimeMillis();
        long first = query.windowOf(began - backlogMs);
        Thread sender = new Thread(() -> generator.sendFrom(began - backlogMs));
        sender.setDaemon(true);
        sender.start();
        System.out.println("ready");
        boolean started = arrives(query.windowOf(began) + query.windowMs);
        long cleared = System.currentTimeMillis();
        double lagMs = started ? lagMs() : Double.NaN;
        long warm = System.currentTimeMillis() + warmUpMs;
        boolean caughtUp = !Double.isNaN(lagMs) && clearsBacklog(lagMs);
        long from = query.windowOf(Math.max(warm, System.currentTimeMillis() + NOTICE_MS));
        long to = query.windowOf(from + measureMs - 1);
        if (caughtUp) {
            System.out.println("measuring " + from + " " + to);
        }
        // Waiting for one more window gives a count that was written twice the time to show.
        boolean finished = caughtUp && arrives(to + query.windowMs);

        Map<String, Object> result = new LinkedHashMap<>();
        long[] checked = windows(first, finished ? to : query.windowOf(System.currentTimeMillis()) - query.windowMs);
        long[] wrong = LongStream.of(checked).filter(window -> !isRight(window)).toArray();
        result.put(
                "counts_checked",
                LongStream.of(checked)
                        .map(window -> generator.views(window).size())
                        .sum());
        result.put("backlog_cleared_at", cleared);
        result.put("wrong_windows", wrong.length);
        if (wrong.length > 0 || !finished) {
            String late = "the job has lost events or is " + patienceMs / 1000 + " s late";
            result.put("fault", wrong.length == 0 ? late : (finished ? "" : late + "; ") + difference(wrong[0], first));
            return result;
        }
        long[] measured = windows(from + query.windowMs, to);
        List<Double> latencies = new ArrayList<>();
        LongStream.of(measured).mapToObj(store::latenciesMs).forEach(latencies::addAll);
        Collections.sort(latencies);
        for (int percent : List.of(50, 95, 99)) {
            result.put("p" + percent + "_ms", latencies.get((int) Math.ceil(latencies.size() * percent / 100.0) - 1));
        }
        // A job that is too slow falls further behind. The least latencies show that, whatever its batches.
        int half = measured.length / 2;
        double slippedMs = leastLatencyMs(measured, half, 2 * half) - leastLatencyMs(measured, 0, half);
        result.put("events_per_s", perSecond / (1 + Math.max(0, slippedMs) / (half * query.windowMs)));
        return result;
    }

    /** The job starts on a backlog, which is gone once its lag has stopped falling. */
    private boolean clearsBacklog(double firstLagMs) throws InterruptedException {
        double earlier = firstLagMs;
        double lag = lagMs();
        while (lag < STILL_FALLING * earlier) {
            earlier = lag;
            lag = lagMs();
        }
        return !Double.isNaN(lag);
    }

    /** How long the window that is open now takes to arrive, or NaN if it does not. */
    private double lagMs() throws InterruptedException {
        long window = query.windowOf(System.currentTimeMillis());
        return arrives(window) ? System.currentTimeMillis() - window : Double.NaN;
    }

    private long[] windows(long first, long last) {
        return LongStream.iterate(first, window -> window <= last, window -> window + query.windowMs)
                .toArray();
    }

    private boolean isRight(long window) {
        return store.views(window).equals(generator.views(window));
    }

    /** Waits until Redis has as many of a window's views as were sent. */
    private boolean arrives(long window) throws InterruptedException {
        Thread.sleep(Math.max(0, window - System.currentTimeMillis()));
        while (System.currentTimeMillis() < window + patienceMs) {
            Thread.sleep(POLL_MS);
            long sent = total(generator.views(window));
            if (sent > 0 && total(store.views(window)) >= sent) {
                return true;
            }
        }
        return false;
    }

    private double leastLatencyMs(long[] windows, int from, int to) {
        return Arrays.stream(windows, from, to)
                .mapToDouble(window -> Collections.max(store.latenciesMs(window)))
                .min()
                .orElseThrow();
    }

    private String difference(long window, long first) {
        return "window " + (window - first) / query.windowMs + " is the first with wrong counts: Redis has "
                + total(store.views(window)) + " views, and " + total(generator.views(window)) + " were sent";
    }

    private static long total(Map<String, Long> views) {
        return views.values().stream().mapToLong(Long::longValue).sum();
    }
}
