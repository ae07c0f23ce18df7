package org.snr.ads;

import java.io.Serializable;
import java.util.Map;

/** What the engines' jobs and the generator agree on. Its arguments: HOST TOPIC PARTITIONS WINDOW_MS TRIGGER_MS. */
final class Query implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int KAFKA_PORT = 9092;

    /** Read once in each process, since an advertisement never changes its campaign. */
    private static volatile Map<String, String> campaigns;

    /** Where Kafka and Redis are. */
    final String host;

    final String topic;
    final int partitions;
    final long windowMs;
    /** Spark's batch interval. With 0, a batch starts as soon as the last has ended. */
    final long triggerMs;

    Query(String[] arguments) {
        host = arguments[0];
        topic = arguments[1];
        partitions = Integer.parseInt(arguments[2]);
        windowMs = Long.parseLong(arguments[3]);
        triggerMs = Long.parseLong(arguments[4]);
    }

    String kafka() {
        return host + ":" + KAFKA_PORT;
    }

    /** The join. */
    String campaignOf(AdEvent event) {
        if (campaigns == null) {
            campaigns = store().campaignsByAd();
        }
        return campaigns.get(event.adId);
    }

    /** A window is known by its end, which is the first millisecond outside it. */
    long windowOf(long timeMs) {
        return timeMs - timeMs % windowMs + windowMs;
    }

    Store store() {
        return Store.at(host);
    }
}
