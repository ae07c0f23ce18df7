package org.snr.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.snr.api.PlacementJson;
import org.snr.engine.Orchestrator;
import org.snr.engine.Report;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.host.EngineException;
import org.snr.engine.journal.Journal;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.json.Json;
import org.snr.json.JsonFields;
import org.snr.network.BadInputException;
import org.snr.placement.Placement;
import org.snr.view.Usage;

/** What the command line remembers of one deployment, in place of the controller's store. */
final class DeploymentFile implements Journal {
    static final Option STATE =
            Usage.option("state", "FOLDER", "Where deployments are remembered (default ~/.local/state/snr)");

    /** A file that gives no version is of this format too. */
    private static final int VERSION = 1;

    private final Invocation call;
    private final String name;
    private final Path file;
    private ObjectNode contents;
    private String lastStep = "";

    DeploymentFile(Invocation call, String name) {
        this.call = call;
        this.name = name;
        // A name is any text, so the file's name is a digest of it.
        file = folder(call).resolve(UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)) + ".json");
        contents = load();
    }

    private ObjectNode load() {
        if (!Files.exists(file)) {
            return Json.object().put("version", VERSION).put("name", name);
        }
        JsonNode read = Json.readOwn(file);
        if (read.path("version").asInt(VERSION) != VERSION) {
            throw new BadInputException("a newer SNR wrote " + file + "; upgrade to read it");
        }
        new JsonFields(JsonFields.Wording.FILE, file.toString(), read)
                .allowing("version", "name", "sequence", "clusterName", "cluster", "placement", "journal");
        if (!read.path("name").asText().equals(name) || !read.path("journal").isObject()) {
            throw new BadInputException(file + " is not the record of a deployment named " + name);
        }
        return ((ObjectNode) read).put("version", VERSION);
    }

    private static Path folder(Invocation call) {
        return call.value("state")
                .map(Path::of)
                .orElseGet(() -> Optional.ofNullable(System.getenv("XDG_STATE_HOME"))
                        .filter(home -> !home.isEmpty())
                        .map(Path::of)
                        .orElse(Path.of(System.getProperty("user.home"), ".local", "state"))
                        .resolve("snr"));
    }

    static List<String> names(Invocation call) throws IOException {
        if (!Files.isDirectory(folder(call))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder(call))) {
            return files.filter(path -> path.getFileName().toString().matches("[0-9a-f-]{36}\\.json"))
                    .map(path -> Json.readOwn(path).path("name").asText())
                    .sorted()
                    .collect(Collectors.toList());
        }
    }

    DeploymentFile existing() throws IOException {
        if (!Files.exists(file)) {
            List<String> names = names(call);
            throw new BadInputException("there is no deployment " + name + " in " + folder(call)
                    + (names.isEmpty() ? "" : "; there are " + String.join(", ", names)));
        }
        return this;
    }

    /** The placement that was last deployed. */
    JsonNode placement() {
        return contents.get("placement");
    }

    Notice notice(Cluster cluster, Job job, Placement placement, Optional<OperatorPlan> operators) {
        Notice notice =
                notice(contents.has("placement") ? Notice.Event.MOVED : Notice.Event.PLACED, cluster, job, placement);
        return operators.map(pinned -> pinned.applyTo(notice)).orElse(notice);
    }

    private Notice notice(Notice.Event event, Cluster cluster, Job job, Placement placement) {
        long sequence = contents.path("sequence").asLong() + 1;
        return new Notice(event, sequence, name, "", cluster, job, placement, Map.of(), PlacementJson.write(placement));
    }

    void deploy(Cluster cluster, Job job, Placement placement, Optional<OperatorPlan> operators)
            throws IOException, EngineException, InterruptedException {
        locked(() -> {
            Notice notice = notice(cluster, job, placement, operators);
            // A first deployment is on record before it starts, so that it can be stopped if it is cut short.
            if (notice.event == Notice.Event.PLACED) {
                remember(notice);
            }
            tell(notice, notice.event == Notice.Event.PLACED);
            remember(notice);
            write(read());
        });
    }

    void stop(boolean discardState) throws IOException, EngineException, InterruptedException {
        locked(() -> {
            existing();
            Cluster cluster = Cluster.parse(contents.path("clusterName").asText(), contents.get("cluster"));
            Notice removal = notice(Notice.Event.REMOVED, cluster, Job.NONE, PlacementJson.read(placement()));
            tell(discardState ? removal.discardingState() : removal, false);
            Files.delete(file);
        });
    }

    private void remember(Notice notice) {
        contents.put("clusterName", notice.cluster.name());
        contents.set("cluster", notice.cluster.toJson());
        contents.set("placement", notice.placementJson);
    }

    private void tell(Notice notice, boolean forgetIfUndone) throws IOException, EngineException, InterruptedException {
        contents.put("sequence", notice.sequence);
        call.interruptOnCtrlC();
        try {
            Orchestrator.tell(notice, this);
        } catch (EngineException e) {
            if (forgetIfUndone && Report.of(read()).isClear()) {
                Files.delete(file);
            }
            throw e;
        } catch (InterruptedException e) {
            call.note("the same command carries on from here, and snr stop undoes what has been started");
            throw e;
        }
    }

    private interface Change {
        void run() throws IOException, EngineException, InterruptedException;
    }

    private void locked(Change change) throws IOException, EngineException, InterruptedException {
        Files.createDirectories(file.getParent());
        try (FileChannel lock = FileChannel.open(Path.of(file + ".lock"), CREATE, WRITE)) {
            if (lock.tryLock() == null) {
                throw new IOException("another snr command is changing " + name + "; try again when it has ended");
            }
            contents = load();
            change.run();
        }
    }

    @Override
    public ObjectNode read() {
        return contents.with("journal").deepCopy();
    }

    @Override
    public void write(ObjectNode journal) {
        contents.set("journal", journal);
        try {
            Path draft = Path.of(file + ".new");
            Files.writeString(draft, Json.print(contents), CREATE, WRITE, TRUNCATE_EXISTING, SYNC);
            Files.move(draft, file, ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + e, e);
        }
        JsonNode steps = Report.of(journal).toJson().path("steps");
        String step = steps.path(steps.size() - 1).path("name").asText();
        if (!step.isEmpty() && !step.equals(lastStep)) {
            lastStep = step;
            call.note(step);
        }
    }
}
