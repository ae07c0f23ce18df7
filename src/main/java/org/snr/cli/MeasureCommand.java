package org.snr.cli;

import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snr.cli.measure.Measurement;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.SiteHost;
import org.snr.network.BadInputException;
import org.snr.view.Arguments;
import org.snr.view.OutputFile;
import org.snr.view.Usage;

/** Makes a topology for people who have hosts but no table of their latencies. */
final class MeasureCommand implements Command {
    private static final int MOST_HOSTS = 200;
    private static final int MOST_MEGABYTES = 10_000;
    private static final int LAST_PORT = 65_535;

    @Override
    public Usage usage() {
        return new Usage(
                "snr measure",
                "[NAME=][USER@]HOST... | --clusters FILE",
                "Time every pair of hosts over SSH, and write a topology",
                List.of(
                        Usage.option("out", "FILE.csv", "Where to save it, in place of standard output"),
                        Usage.option("clusters", "FILE", "Measure the sites of a cluster in deploy's file"),
                        Usage.option("cluster", "NAME", "Which of them, if there are several"),
                        Usage.option(
                                "ssh-config",
                                "FILE",
                                "OpenSSH's configuration for a list of hosts, in place of your own"),
                        Usage.option(
                                "bandwidth",
                                "MB",
                                "Also measure bandwidth, by sending this much from each host to each other"),
                        Usage.option(
                                "port",
                                "PORT",
                                "The TCP port on which the hosts may reach each other (default: any free one)")));
    }

    @Override
    public void run(Invocation call) throws IOException, EngineException, InterruptedException {
        List<SiteHost> hosts = call.has("clusters") ? ofCluster(call) : listed(call);
        if (hosts.size() < 2 || hosts.size() > MOST_HOSTS) {
            throw new BadInputException("name from 2 to " + MOST_HOSTS
                    + " hosts, or give --clusters with a cluster whose sites have addresses");
        }
        int megabytes = whole(call, "bandwidth", MOST_MEGABYTES);
        int port = whole(call, "port", LAST_PORT);
        Optional<OutputFile> file = call.value("out").map(name -> new OutputFile("out", name, "csv"));
        StringWriter table = new StringWriter();
        call.interruptOnCtrlC();
        try (Measurement measurement = new Measurement(hosts, port, call::note)) {
            measurement.run(megabytes);
            measurement.write(table);
        }
        if (file.isPresent()) {
            file.get().write(table.toString());
        } else {
            call.print(table.toString().lines().collect(Collectors.toList()));
        }
    }

    private static int whole(Invocation call, String key, int most) {
        return call.value(key).map(text -> Arguments.whole(key, text, 1, most)).orElse(0);
    }

    private static List<SiteHost> ofCluster(Invocation call) {
        call.operands(0, 0);
        Cluster cluster = ClustersFile.chosen(call);
        if (call.has("ssh-config")) {
            throw new BadInputException("--ssh-config is for a list of hosts; a cluster has ssh.configFile");
        } else if (!(cluster instanceof Cluster.Started)) {
            throw new BadInputException("cluster " + cluster + " has a url, and so no SSH; list its hosts instead");
        }
        return ((Cluster.Started) cluster).hosts();
    }

    private static List<SiteHost> listed(Invocation call) {
        if (call.has("cluster")) {
            throw new BadInputException("--cluster needs --clusters, the file that describes it");
        }
        List<String> options =
                call.value("ssh-config").map(file -> List.of("-F", file)).orElse(List.of());
        Pattern form = Pattern.compile("(?:([^=]+)=)?((?:\\w[\\w.@-]*@)?(\\w[\\w.:-]*))");
        Map<String, SiteHost> hosts = new LinkedHashMap<>();
        for (String typed : call.operands(0, Integer.MAX_VALUE)) {
            Matcher parts = form.matcher(typed);
            if (!parts.matches() || parts.group(3).matches("[^:]*:\\d+")) {
                throw new BadInputException(typed + " should read like paris=admin@192.0.2.1, where the name and the"
                        + " user may be left out; a port belongs in SSH's configuration");
            }
            String site = Objects.requireNonNullElse(parts.group(1), parts.group(3));
            if (hosts.put(site, new SiteHost(site, parts.group(3), parts.group(2), options, Duration.ZERO, Map.of()))
                    != null) {
                throw new BadInputException(site + " is listed twice");
            }
        }
        return new ArrayList<>(hosts.values());
    }
}
