package org.snr.flink;

import java.lang.reflect.Field;

/** Reads the parts of Flink's own operators, which have no getters. */
final class PrivateFields {
    private PrivateFields() {}

    /** Fails with a ClassCastException unless the owner is of the class that declares the field. */
    @SuppressWarnings("unchecked")
    static <T> T read(Class<?> declaring, Object owner, String name) throws ReflectiveOperationException {
        Field field = declaring.getDeclaredField(name);
        field.setAccessible(true);
        return (T) field.get(declaring.cast(owner));
    }
}
