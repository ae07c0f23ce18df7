package org.snr.ads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.Protocol;

/** Redis, which holds each advertisement's campaign, and for each window the campaigns' views and when they came. */
final class Store {
    private static final Map<String, Store> CONNECTED = new ConcurrentHashMap<>();
    /** One round trip for a batch, stamped by Redis itself, in microseconds. */
    private static final String ADD = String.join(
            "\n",
            "local time = redis.call('TIME')",
            "local now = time[1] .. string.format('%06d', time[2])",
            "for i = 1, #ARGV, 3 do",
            "  redis.call('HINCRBY', 'views:' .. ARGV[i], ARGV[i + 1], ARGV[i + 2])",
            "  redis.call('HSET', 'updated:' .. ARGV[i], ARGV[i + 1], now)",
            "end");

    private final JedisPooled redis;

    private Store(String host) {
        redis = new JedisPooled(host, Protocol.DEFAULT_PORT);
    }

    static Store at(String host) {
        return CONNECTED.computeIfAbsent(host, Store::new);
    }

    /** Forgets earlier runs. */
    void reset(Map<String, String> campaignsByAd) {
        redis.flushAll();
        redis.hset("ads", campaignsByAd);
    }

    Map<String, String> campaignsByAd() {
        return redis.hgetAll("ads");
    }

    Batch batch() {
        return new Batch();
    }

    /** Each campaign's views in a window. */
    Map<String, Long> views(long window) {
        return numbers("views:" + window);
    }

    /** For each campaign, the milliseconds from the window's end until its count last changed. */
    List<Double> latenciesMs(long window) {
        return numbers("updated:" + window).values().stream()
                .map(micros -> Math.max(0, micros / 1e3 - window))
                .collect(Collectors.toList());
    }

    private Map<String, Long> numbers(String key) {
        Map<String, Long> numbers = new HashMap<>();
        redis.hgetAll(key).forEach((campaign, number) -> numbers.put(campaign, Long.valueOf(number)));
        return numbers;
    }

    /** Views that are added to the counts together. */
    final class Batch {
        private final List<String> fields = new ArrayList<>();

        void add(long window, String campaign, long views) {
            fields.addAll(List.of(Long.toString(window), campaign, Long.toString(views)));
        }

        void write() {
            if (!fields.isEmpty()) {
                redis.eval(ADD, List.of(), fields);
                fields.clear();
            }
        }
    }
}
