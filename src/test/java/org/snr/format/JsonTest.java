package org.snr.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snr.api.OptionsJson;
import org.snr.api.PlacementJson;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.topology.FileFixture;

class JsonTest extends FileFixture {
    private static Map<String, List<String>> options(String json) {
        return OptionsJson.read(Json.parse(json.replace('\'', '"')));
    }

    @Test
    void optionsComeInAnyNaturalShape() {
        Map<String, List<String>> options =
                options("{'timeLimit':2,'weights':{'delay':0.9,'cost':0.1},'require':['a','b'],'sink':null}");
        assertThat(options)
                .isEqualTo(Map.of(
                        "time-limit",
                        List.of("2"),
                        "weights",
                        List.of("delay=0.9", "cost=0.1"),
                        "require",
                        List.of("a", "b")));
        assertThat(OptionsJson.read(OptionsJson.write(options))).isEqualTo(options);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "[]", "{'a':1} x", "{'a':1,'a':2}", "{'timeLimit':1,'time-limit':2}", "{'require':[['a']]}"})
    void badOptionsAreRefused(String json) {
        assertThatThrownBy(() -> options(json)).isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'workers':1}",
                "{'workers':3,'strategy':'snr'}",
                "{'workers':3,'source':'a','sink':'d','delayCriterion':'max','weights':'delay=1,bandwidth=2'}"
            })
    void aPlacementComesBackWhole(String request) {
        Network network = read("n.csv", "from,to,delay_ms,bw\na,b,1.1,10\nb,c,2.3,\nc,d,0,5");
        Placement placement = new Planner(List.of()).place(network, Request.parse(options(request)), new Search());
        JsonNode json = Json.parse(Json.print(PlacementJson.write(placement)));
        assertThat(PlacementJson.read(json)).isEqualTo(placement);
        assertThat(PlacementJson.write(PlacementJson.read(json))).isEqualTo(json);
        assertThat(json.get("totalCostPerGb").isNull())
                .isEqualTo(placement.workers().size() > 1);
    }
}
