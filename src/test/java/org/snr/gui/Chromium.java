package org.snr.gui;

import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.snr.lab.Lab;

/** A headless Chromium from the PATH, worked by pointer and keyboard. Elements are named by CSS selectors. */
final class Chromium implements AutoCloseable {
    final ChromeDriver driver;

    Chromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1440,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(names[0] + " is not on the PATH: run bin/setup check"))
                .toFile();
    }

    /** Opens the app's page afresh. The browser then keeps the login, as it would after asking for it. */
    void logIn(Lab lab, String user) {
        URI page = lab.uri("snr/ui");
        driver.get("about:blank");
        driver.get("http://" + user + ":" + lab.password() + "@" + page.getAuthority() + page.getPath());
    }

    /** Tries until it holds. The page may redraw an element between two steps. */
    static void eventually(ThrowingRunnable assertion) {
        Lab.await("the page")
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(assertion);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    void click(String selector) {
        eventually(() -> find(selector).click());
    }

    void type(String selector, CharSequence... keys) {
        find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
        find(selector).sendKeys(keys);
    }

    /** Presses keys wherever the focus is. */
    void press(CharSequence... keys) {
        for (CharSequence key : keys) {
            driver.switchTo().activeElement().sendKeys(key);
        }
    }

    String text(String selector) {
        return find(selector).getText();
    }

    List<String> texts(String selector) {
        return strings("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
    }

    List<String> attributes(String selector, String name) {
        return strings(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.getAttribute(arguments[1]))",
                selector,
                name);
    }

    List<String> strings(String script, Object... arguments) {
        return ((List<?>) driver.executeScript(script, arguments))
                .stream().map(String::valueOf).collect(Collectors.toList());
    }

    /** The sites that carry a worker's or the master's badge on the map. */
    List<String> workers() {
        return attributes("#map .badge:is(.master, .worker, .hub, .spoke)", "data-node");
    }

    /** The map's lines of one kind, such as healthy or down, each as the ids of its ends: {@code a-b}. */
    List<String> lines(String kind) {
        return strings(
                "return [...document.querySelectorAll(arguments[0])].map(each => JSON.parse(each.dataset.between).join('-'))",
                "#map .edge." + kind);
    }

    /** Elements that only the markup in the labels of markup.json could have made. */
    List<String> injected() {
        return strings("return [...document.querySelectorAll('img, b')].map(each => each.outerHTML)"
                + ".filter(html => /^<img|^<b>(B|far|WAN)</.test(html))");
    }

    /** The errors on the browser's console since the last call. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .collect(Collectors.toList());
    }

    /** The same without refused requests, which leaves exceptions and violations of the page's policy. */
    List<String> errors() {
        List<String> errors = console();
        errors.removeIf(message -> message.contains("the server responded with a status"));
        return errors;
    }

    @Override
    public void close() {
        driver.quit();
    }
}
