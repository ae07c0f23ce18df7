package org.snr.ads;

import com.google.gson.Gson;
import java.util.Random;
import java.util.UUID;

/** Something that a user did to an advertisement, with the fields of the Yahoo streaming benchmark's events. */
final class AdEvent {
    private static final Gson JSON = new Gson();
    private static final String[] AD_TYPES = {"banner", "modal", "sponsored-search", "mail", "mobile"};
    private static final String[] EVENT_TYPES = {"view", "click", "purchase"};

    String userId;
    String pageId;
    String adId;
    String adType;
    String eventType;
    long eventTime;
    String ipAddress;

    static AdEvent draw(Random random, String ad, long timeMs) {
        AdEvent event = new AdEvent();
        event.userId = id(random);
        event.pageId = id(random);
        event.adId = ad;
        event.adType = AD_TYPES[random.nextInt(AD_TYPES.length)];
        event.eventType = EVENT_TYPES[random.nextInt(EVENT_TYPES.length)];
        event.eventTime = timeMs;
        event.ipAddress = "192.0.2." + random.nextInt(256);
        return event;
    }

    static String id(Random random) {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    static AdEvent parse(String json) {
        return JSON.fromJson(json, AdEvent.class);
    }

    boolean isView() {
        return eventType.equals("view");
    }

    String toJson() {
        return JSON.toJson(this);
    }
}
