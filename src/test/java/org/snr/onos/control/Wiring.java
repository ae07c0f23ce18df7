package org.snr.onos.control;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Dictionary;
import java.util.Hashtable;
import java.util.Set;
import org.onlab.osgi.ServiceDirectory;
import org.osgi.service.component.ComponentContext;

/** Does for ONOS's components what its container would: fills their references, and starts and stops them. */
final class Wiring implements ServiceDirectory, AutoCloseable {
    private final Deque<Object> services = new ArrayDeque<>();
    private final Deque<Object> started = new ArrayDeque<>();

    /** A service that takes every call and does nothing, for references that no test exercises. */
    static <T> T idle(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
            Class<?> result = method.getReturnType();
            if (result == Set.class) {
                return Set.of();
            }
            if (result == Dictionary.class) {
                return new Hashtable<>();
            }
            return result.isPrimitive() && result != void.class ? Array.get(Array.newInstance(result, 1), 0) : null;
        }));
    }

    /** A later service hides an earlier one of the same type. */
    <T> T add(T service) {
        services.push(service);
        return service;
    }

    /** A directory with all of this one's services, to which one node of a cluster adds its own. */
    Wiring forNode() {
        Wiring node = new Wiring();
        node.services.addAll(services);
        return node;
    }

    <T> T start(T component) {
        try {
            for (Class<?> type = component.getClass(); type != Object.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (field.getType().getName().matches("org.on.*(Service|Store|Registry)")
                            && field.getType().isInterface()
                            && !Modifier.isFinal(field.getModifiers())) {
                        field.setAccessible(true);
                        field.set(component, get(field.getType()));
                    }
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        call(component, "activate");
        started.push(component);
        return add(component);
    }

    private static void call(Object component, String name) {
        for (Method method : component.getClass().getMethods()) {
            if (method.getName().equals(name)) {
                try {
                    method.invoke(
                            component,
                            Collections.nCopies(method.getParameterCount(), idle(ComponentContext.class))
                                    .toArray());
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    @Override
    public <T> T get(Class<T> type) {
        return services.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseGet(() -> idle(type));
    }

    @Override
    public void close() {
        started.forEach(component -> call(component, "deactivate"));
    }
}
