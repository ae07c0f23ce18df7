package org.snr.ads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends events to Kafka at a steady rate, and keeps its own count of the views. An event carries the time at which it
 * was due, so a generator that falls behind adds to the latency and hides nothing.
 */
final class Generator {
    private static final int CAMPAIGNS = 100;
    private static final int ADS_PER_CAMPAIGN = 10;
    private static final long TICK_MS = 10;

    /** Events that are later than this are not flushed tick by tick. */
    private static final long BACKLOG_MS = 1000;

    private final Random random = new Random(1);
    private final List<String> ads = new ArrayList<>();
    private final Map<String, String> campaigns = new HashMap<>();
    private final Map<Long, Map<String, Long>> views = new ConcurrentHashMap<>();
    private final Query query;
    private final int perSecond;
    private final KafkaProducer<String, String> kafka;

    /** Replaces the last run's topic, advertisements and counts. */
    Generator(Query query, int perSecond) throws ExecutionException, InterruptedException {
        this.query = query;
        this.perSecond = perSecond;
        for (int campaign = 0; campaign < CAMPAIGNS; campaign++) {
            String id = AdEvent.id(random);
            for (int count = 0; count < ADS_PER_CAMPAIGN; count++) {
                String ad = AdEvent.id(random);
                ads.add(ad);
                campaigns.put(ad, id);
            }
        }
        query.store().reset(campaigns);
        Map<String, Object> settings = Map.of("bootstrap.servers", query.kafka());
        try (Admin admin = Admin.create(settings)) {
            admin.deleteTopics(admin.listTopics().names().get()).all().get();
            admin.createTopics(List.of(new NewTopic(query.topic, query.partitions, (short) 1)))
                    .all()
                    .get();
        }
        // Each tick is flushed as one request.
        kafka = new KafkaProducer<>(
                Map.of("bootstrap.servers", query.kafka(), "linger.ms", TICK_MS),
                new StringSerializer(),
                new StringSerializer());
        kafka.partitionsFor(query.topic);
    }

    /** Each campaign's views in a window that has been sent in full. */
    Map<String, Long> views(long window) {
        return views.getOrDefault(window, Map.of());
    }

    /** Never returns. The events since the start, which may lie in the past, go as fast as they can. */
    void sendFrom(long startMs) {
        long start = startMs / TICK_MS * TICK_MS;
        long sent = 0;
        long window = query.windowOf(start);
        Map<String, Long> counted = new HashMap<>();
        for (long due = start; ; due += TICK_MS) {
            while (System.currentTimeMillis() < due) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(due - System.currentTimeMillis()));
            }
            if (due >= window) {
                views.put(window, counted);
                window = query.windowOf(due);
                counted = new HashMap<>();
            }
            for (; sent < (due - start + TICK_MS) * perSecond / 1000; sent++) {
                AdEvent event = AdEvent.draw(random, ads.get(random.nextInt(ads.size())), due);
                kafka.send(
                        new ProducerRecord<>(query.topic, (int) (sent % query.partitions), due, null, event.toJson()));
                if (event.isView()) {
                    counted.merge(campaigns.get(event.adId), 1L, Long::sum);
                }
            }
            if (System.currentTimeMillis() < due + BACKLOG_MS) {
                kafka.flush();
            }
        }
    }
}
