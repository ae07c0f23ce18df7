package org.snr.engine.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.http.KeyRing;
import org.snr.json.JsonFields;

/** A cluster's {@code security}: the word off, or the paths of keys and a login on SNR's machine. */
public final class Security {
    private final boolean off;
    private final JsonFields files;

    /** @param started whether SNR starts the cluster, and so needs both stores and no login */
    public Security(JsonFields cluster, boolean started) {
        off = cluster.value(
                        "security",
                        value -> value.isObject() || started && value.asText().equals("off"),
                        (started ? "\"off\", or " : "") + "an object with the paths of keys")
                .filter(JsonNode::isTextual)
                .isPresent();
        files = off ? null : cluster.object("security");
        if (off) {
            return;
        }
        files.allowing(("keyStore trustStore passwordFile" + (started ? "" : " loginFile")).split(" "));
        files.names().forEach(this::path);
        if (hasKeys()) {
            for (String field : started ? List.of("keyStore", "trustStore", "passwordFile") : List.of("passwordFile")) {
                path(field).orElseThrow(() -> cluster.error("security." + field + " is missing"));
            }
        }
    }

    private Optional<Path> path(String field) {
        return off
                ? Optional.empty()
                : files.text(field, "/\\P{Cc}*", "an absolute path").map(Path::of);
    }

    public boolean isOff() {
        return off;
    }

    /** Whether the operator has brought certificates. */
    public boolean hasKeys() {
        return path("keyStore").isPresent() || path("trustStore").isPresent();
    }

    /** The files whose contents the daemons are started with. */
    public List<Path> stores() {
        return Stream.of("keyStore", "trustStore")
                .flatMap(field -> path(field).stream())
                .collect(Collectors.toList());
    }

    /** Reads the operator's certificates. */
    public Optional<KeyRing> keys() {
        if (!hasKeys()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new KeyRing(read("keyStore"), read("trustStore"), line("passwordFile")));
        } catch (IOException | GeneralSecurityException e) {
            throw files.error("the key stores cannot be opened as PKCS #12 or JKS: " + e.getMessage());
        }
    }

    /** Reads the login, as the value of HTTP's Authorization header. */
    public Optional<String> authorization() {
        return path("loginFile")
                .map(file -> "Basic "
                        + Base64.getEncoder().encodeToString(line("loginFile").getBytes(StandardCharsets.UTF_8)));
    }

    private String line(String field) {
        return new String(read(field), StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .findFirst()
                .orElse("");
    }

    private byte[] read(String field) {
        try {
            return path(field).isEmpty() ? null : Files.readAllBytes(path(field).get());
        } catch (IOException e) {
            throw files.error(field + " " + path(field).get() + " cannot be read");
        }
    }
}
