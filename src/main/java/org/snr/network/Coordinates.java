package org.snr.network;

import java.util.Objects;

/** A place on Earth, in degrees. */
public final class Coordinates {
    private static final double EARTH_RADIUS_KM = 6371;
    private static final double FIBRE_KM_PER_MS = 200;
    /** Two routers in one city are still not the same router. */
    private static final double LEAST_DELAY_MS = 0.05;

    private final double latitude;
    private final double longitude;

    public Coordinates(double latitude, double longitude) {
        if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360)) {
            throw new BadInputException("latitude " + latitude + ", longitude " + longitude + " is no place on Earth");
        }
        this.latitude = latitude;
        this.longitude = longitude;
    }

    /** The one-way delay of a fibre of the given length. */
    public static double delayMs(double lengthKm) {
        return Math.max(LEAST_DELAY_MS, lengthKm / FIBRE_KM_PER_MS);
    }

    public double latitude() {
        return latitude;
    }

    public double longitude() {
        return longitude;
    }

    /** The great-circle distance, by the haversine formula. */
    public double distanceKm(Coordinates other) {
        double north = Math.sin(Math.toRadians(other.latitude - latitude) / 2);
        double east = Math.sin(Math.toRadians(other.longitude - longitude) / 2);
        double narrowing = Math.cos(Math.toRadians(latitude)) * Math.cos(Math.toRadians(other.latitude));
        return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(north * north + narrowing * east * east)));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Coordinates
                && Double.compare(latitude, ((Coordinates) other).latitude) == 0
                && Double.compare(longitude, ((Coordinates) other).longitude) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(latitude, longitude);
    }
}
