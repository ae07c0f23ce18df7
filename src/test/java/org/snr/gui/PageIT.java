package org.snr.gui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.gui.Chromium.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.snr.json.Json;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;

/** The app's page in Chromium, and its REST API, on the lab's controller and switches. */
@Tag("gui")
class PageIT {
    static final Path TOPOLOGY = Path.of("src/test/resources/gui/markup.json");
    static final List<String> MARKUP = List.of("<img src=x onerror=f()>", "</script><b>B</b>", "Köln & <!--");

    @AutoClose
    private static Lab lab;

    @AutoClose
    private static Chromium browser;

    @BeforeAll
    static void start() {
        lab = Lab.start("gui", TOPOLOGY);
        // On a busy machine the measured delays would differ from the topology's.
        lab.configure("apps/org.snr/settings", Map.of("maxProbesPerSecond", 0)).succeeded();
        for (JsonNode link : lab.links()) {
            String path = "links/" + URLEncoder.encode(link.get("key").asText(), StandardCharsets.UTF_8) + "/snr";
            ObjectNode values = (ObjectNode) lab.get("v1/network/configuration/" + path);
            lab.configure(path, values.set("delayMs", link.get("delay_ms"))).succeeded();
        }
        browser = new Chromium();
    }

    @AfterEach
    void removePlacements() {
        List<String> errors = browser.errors();
        browser.driver.get("about:blank");
        names().forEach(name ->
                lab.rest("DELETE", "snr/placements/" + name, null).succeeded());
        assertThat(errors).isEmpty();
    }

    private static List<String> names() {
        return lab.get("snr/placements").findValuesAsText("name");
    }

    private static void place(String name) {
        lab.rest("POST", "snr/placements", "{\"name\":\"" + name + "\",\"workers\":2,\"weights\":\"delay=1\"}")
                .succeeded();
    }

    private static void awaitWorkers(String... sites) {
        eventually(() -> assertThat(browser.workers()).containsExactlyInAnyOrder(sites));
    }

    @Test
    void aPlacementIsPreviewedAppliedRepairedAndRemoved() {
        browser.logIn(lab, "onos");
        browser.type("#count", "2");
        awaitWorkers("c", "d");
        browser.find("#weight-cost").sendKeys(Keys.HOME);
        awaitWorkers("b", "c");
        assertThat(browser.attributes("#strategies button", "id"))
                .containsExactly("strategy-optimal", "strategy-snr", "strategy-default");
        assertThat(browser.text("#strategy-default")).contains("4 ms");

        browser.click("#apply");
        eventually(() -> assertThat(browser.text("#ask-body")).contains(MARKUP.get(1), "2 routes"));
        browser.press(Keys.ESCAPE);
        assertThat(names()).isEmpty();
        browser.click("#apply");
        eventually(() -> browser.type("#ask-name", "etl", Keys.ENTER));
        eventually(() -> assertThat(browser.lines("healthy")).containsExactly("b-c"));
        assertThat(lab.get("snr/placements/etl").get("workers"))
                .map(JsonNode::asText)
                .containsOnly("b", "c");
        assertThat(browser.text("#placement-etl")).contains("Active");
        assertThat(browser.texts("#map .pill")).containsExactly("2 ms");

        lab.link("b", "c", false);
        try {
            eventually(() -> assertThat(browser.lines("healthy")).containsExactlyInAnyOrder("a-b", "a-c"));
            assertThat(browser.lines("down")).containsExactly("b-c");
            assertThat(browser.text("#events")).contains("Rerouted");
            assertThat(browser.text(".routes")).contains("via " + MARKUP.get(0));

            lab.link("a", "b", false);
            eventually(() -> assertThat(browser.text("#placement-etl")).contains("Degraded"));
            assertThat(browser.text(".routes")).contains("broken");
            assertThat(browser.lines("healthy")).isEmpty();
        } finally {
            lab.link("a", "b", true);
            lab.link("b", "c", true);
            lab.settle();
        }
        eventually(() -> assertThat(browser.text("#placement-etl")).contains("Active"));

        browser.click("#remove");
        assertThat(browser.text("#ask-title")).isEqualTo("Remove etl?");
        assertThat(names()).containsExactly("etl");
        browser.click("#ask-confirm");
        eventually(() -> assertThat(browser.text("#placements")).isEqualTo("None yet."));
        assertThat(names()).isEmpty();
        assertThat(browser.lines("healthy")).isEmpty();
    }

    @Test
    void aRunningPlacementsOwnSlotsCountAsFreeWhenItIsChanged() {
        place("etl");
        browser.logIn(lab, "onos");
        awaitWorkers("b", "c");

        browser.type("#count", "3");
        awaitWorkers("a", "b", "c");
        browser.type("[name=exclude]", "b");
        awaitWorkers("a", "c", "d");
        assertThat(browser.attributes("#map .badge.leaving", "data-node")).containsExactly("b");
        browser.click("#apply");
        eventually(() -> assertThat(browser.text("#ask-body")).contains("Leaving"));
        browser.click("#ask-confirm");

        eventually(() -> assertThat(browser.lines("healthy")).containsExactlyInAnyOrder("a-c", "c-d"));
        assertThat(names()).containsExactly("etl");
    }

    @Test
    void applyReplacesNothingThatSomebodyElseHasPlacedOrChanged() {
        browser.logIn(lab, "onos");
        eventually(() -> assertThat(browser.workers()).hasSize(3));
        browser.click("#apply");
        eventually(() ->
                assertThat(browser.find("#ask-name").getDomProperty("value")).isEqualTo("placement-1"));
        place("placement-1");
        browser.click("#ask-confirm");
        eventually(() -> assertThat(browser.text("#ask-error")).startsWith("placement-1 exists"));
        browser.press(Keys.ESCAPE);

        eventually(() -> browser.click("#placement-placement-1"));
        browser.type("#count", "3");
        awaitWorkers("a", "b", "c");
        lab.rest("PUT", "snr/placements/placement-1", "{\"workers\":2,\"exclude\":\"b\"}")
                .succeeded();
        browser.click("#apply");
        eventually(() -> assertThat(browser.text("#ask-body")).contains("It drops --exclude b"));
        browser.click("#ask-confirm");

        eventually(() -> assertThat(browser.text("#ask-error")).startsWith("Somebody has changed"));
        assertThat(lab.get("snr/placements/placement-1").get("workers")).hasSize(2);
    }

    @Test
    void theKeyboardReachesSitesAndTradeoffs() {
        browser.logIn(lab, "onos");
        browser.type("#count", "2");
        browser.find("#weight-cost").sendKeys(Keys.HOME);
        awaitWorkers("b", "c");

        browser.find("#map").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_DOWN);
        eventually(() -> assertThat(browser.text("#site"))
                .contains("Milan", "note=<b>far</b>", "displaces " + MARKUP.get(1), "2 10 ms +400%"));
        browser.find("#site-require").sendKeys(Keys.ENTER);
        awaitWorkers("c", "d");
        browser.press(Keys.ENTER);
        awaitWorkers("b", "c");

        eventually(() -> assertThat(browser.texts("#plot .point")).hasSize(3));
        browser.find("#plot [tabindex='0']").sendKeys(Keys.ARROW_RIGHT);
        awaitWorkers("a", "c");
        browser.click("#plot .point:last-of-type");
        awaitWorkers("c", "d");
    }

    @Test
    void anImpossibleRequestOffersTheNearestThatWorks() {
        browser.logIn(lab, "onos");
        browser.type("[name=max-delay]", "1");
        eventually(() -> assertThat(browser.text("#nearest")).isEqualTo("Use 5"));
        assertThat(browser.find("#apply").isEnabled()).isFalse();

        browser.click("#nearest");
        awaitWorkers("a", "b", "c");
    }

    @Test
    void labelsStayTextAndNothingIsLoadedFromElsewhere() {
        browser.logIn(lab, "onos");
        browser.type("[name=require]", "a,b,c");
        awaitWorkers("a", "b", "c");
        assertThat(browser.texts("#map .name")).containsAll(MARKUP);
        browser.type("[name=exclude]", "<b>B</b>");
        eventually(() -> assertThat(browser.text("#notice")).contains("<b>B</b>"));

        assertThat(browser.injected()).isEmpty();
        assertThat(browser.strings("return performance.getEntriesByType('resource').map(each => each.name)"))
                .isNotEmpty()
                .allMatch(address -> address.startsWith(lab.uri("snr/").toString()));
    }

    @Test
    void aViewerPreviewsButChangesNothing() {
        place("etl");
        try (Chromium viewers = new Chromium()) {
            viewers.logIn(lab, "guest");
            viewers.type("#count", "3");
            eventually(() -> assertThat(viewers.workers()).containsExactlyInAnyOrder("a", "b", "c"));
            assertThat(viewers.find("#apply").isDisplayed()).isFalse();
            viewers.click("#placement-etl");
            eventually(() ->
                    assertThat(viewers.text("#details")).contains("Active").doesNotContain("Remove"));
        }
        String guest = "guest:" + lab.password();
        assertRefused(lab.restAs(guest, "POST", "snr/placements", "{\"workers\":2}"), 403);
        assertRefused(lab.restAs(guest, "POST", "snr/placements/etl/rebalance", "{}"), 403);
        assertRefused(lab.restAs(guest, "DELETE", "snr/placements/etl", null), 403);
        assertRefused(lab.restAs(guest, "POST", "snr/overlay", "{}"), 403);
        assertThat(names()).containsExactly("etl");
    }

    @Test
    void anotherSitesPageChangesNothingThroughTheOperatorsBrowser() throws IOException {
        place("etl");
        browser.logIn(lab, "onos");
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        other.start();
        try {
            browser.driver.get("http://127.0.0.1:" + other.getAddress().getPort());
            browser.driver.executeScript(
                    "const send = (path, more) => fetch(arguments[0] + path, {credentials: 'include', ...more});"
                            + "const body = JSON.stringify({workers: 2});"
                            + "return Promise.allSettled(["
                            + "send('placements', {method: 'POST', mode: 'no-cors', body}),"
                            + "send('placements', {method: 'POST', mode: 'no-cors', body: new Blob([body])}),"
                            + "send('placements', {method: 'POST', headers: {'Content-Type': 'application/json'}, body}),"
                            + "send('placements/etl', {method: 'DELETE'}),"
                            + "send('preview?workers=2', {mode: 'no-cors'}),"
                            + "new Promise(onload => document.body.append("
                            + "Object.assign(document.createElement('iframe'), {src: arguments[0] + 'ui', onload})))"
                            + "]).then(() => null)",
                    lab.uri("snr/").toString());
        } finally {
            other.stop(0);
        }

        assertThat(names()).containsExactly("etl");
        // 415 and not 401: the browser did send the operator's login.
        assertThat(String.join("\n", browser.console()))
                .contains("status of 415", "status of 403", "CORS", "frame-ancestors");
    }

    @Test
    void errorsAreJsonWithTheirStatus() {
        assertRefused(lab.restAs(null, "GET", "snr/ui", null), 401);
        assertRefused(lab.rest("GET", "snr/placements/none", null), 404);
        assertRefused(lab.rest("GET", "snr/nothing", null), 404);
        assertRefused(lab.rest("PUT", "snr/placements", "{}"), 405);
        assertRefused(lab.rest("POST", "snr/placements", "{"), 400);
        assertRefused(lab.rest("POST", "snr/placements", null), 415);
        assertRefused(lab.rest("GET", "snr/preview?workers=many", null), 400);
        assertRefused(lab.rest("GET", "snr/preview/including?workers=2", null), 400);
        assertRefused(lab.rest("GET", "snr/preview?workers=9", null), 422);
    }

    @Test
    void aClientMayDeclareJsonOnEveryRequest() {
        place("etl");

        assertThat(lab.rest("GET", "snr/placements/etl", "").status()).isEqualTo(200);
        assertThat(lab.rest("DELETE", "snr/placements/etl", "").status()).isEqualTo(204);
    }

    private static void assertRefused(Outcome answer, int status) {
        assertThat(answer.status()).isEqualTo(status);
        JsonNode body = Json.parse(answer.out());
        assertThat(body.path("code").asInt()).isEqualTo(status);
        assertThat(body.path("message").asText()).isNotBlank();
    }

    @Test
    void theApiIsInOnosDocsAndAnswersAsItIsDescribed() {
        assertThat(lab.get("v1/docs/apis").get("apis")).map(JsonNode::asText).contains("SNR");
        JsonNode api = lab.get("v1/docs/apis/onos/snr/swagger.json");
        assertThat(api).isEqualTo(lab.get("snr/openapi.json"));
        Description described = new Description(api);

        described.check("POST", "/placements", lab.rest("POST", "snr/placements", "{\"name\":\"etl\",\"workers\":2}"));
        described.check("GET", "/placements/{name}", lab.rest("GET", "snr/placements/etl", null));
        described.check("POST", "/placements/{name}/rebalance", lab.rest("POST", "snr/placements/etl/rebalance", "{}"));
        described.check("POST", "/score", lab.rest("POST", "snr/score", "{\"sites\":\"a,b\",\"source\":\"d\"}"));
        for (String path : List.of("/compare", "/tradeoffs")) {
            described.check("POST", path, lab.rest("POST", "snr" + path, "{\"workers\":2}"));
            described.check("POST", path, lab.rest("POST", "snr" + path, "{\"workers\":9}"));
        }
        for (String path : List.of("/placements", "/network", "/overlay", "/preview", "/preview/tradeoffs")) {
            described.check("GET", path, lab.rest("GET", "snr" + path + "?workers=2", null));
        }
        described.check(
                "GET", "/preview/including", lab.rest("GET", "snr/preview/including?workers=2&name=etl&site=a", null));
    }
}
