package org.snr.cli;

import java.io.IOException;
import java.util.Optional;
import org.snr.api.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.view.Alternatives;
import org.snr.view.OutputFile;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** The planner's answer to one request. */
final class PlaceCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr place",
                "TOPOLOGY --workers K",
                "Choose the sites, the master and the routes",
                SharedOptions.forRequest(
                        Usage.ROUTES,
                        Usage.JSON,
                        Usage.option("html", "FILE", "Also save the map as one self-contained page")));
    }

    @Override
    public void run(Invocation call) throws IOException {
        Optional<OutputFile> html = call.value("html").map(name -> new OutputFile("html", name, "html", "htm"));
        Request request = call.request();
        Network network = call.network(call.operands(1, 1).get(0));
        Search search = call.searchThatAnswersEarly();
        // A hard search would leave the page no time for its alternatives.
        Request first = html.isEmpty()
                ? request
                : Alternatives.within(request.timeLimit().multipliedBy(2).dividedBy(3), request);
        Placement placement = call.planner().place(network, first, search);
        if (html.isPresent()) {
            html.get().write(new Alternatives(call.planner(), network, request, search).savedPage(placement));
        }
        call.answer(
                () -> PlacementJson.write(placement),
                () -> new PlacementText(network).lines(placement, call.has("routes")));
    }
}
