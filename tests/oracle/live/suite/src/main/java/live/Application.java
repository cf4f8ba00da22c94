package live;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The Spring Boot application, running against the broker, and a copy of its project for our tool to read. */
final class Application implements AutoCloseable {
    static final int ORDERS = 400;
    static final int INVOICES = 300;
    private static final HttpClient HTTP = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    final Path project;
    private final String name;
    private final URI endpoint;
    private final Process process;

    /** `boot` is the Maven module that picks the version. The topics and groups start with `name`. */
    Application(String name, String boot, String properties) throws Exception {
        this.name = name;
        Path module = Rig.HOME.resolve(boot);
        project = copyProject(module);
        Files.writeString(project.resolve("src/main/resources/application.properties"),
                "shop=" + name + "\n" + properties);

        Broker broker = Broker.shared();
        broker.createTopic(name + "-orders", 2);
        broker.createTopic(name + "-invoices", 1);
        broker.createTopic(name + "-stall", 1);
        broker.createTopic(name + "-spare", 1);

        int port = Rig.freePort();
        endpoint = URI.create("http://" + Rig.LOOPBACK + ":" + port + "/actuator/prometheus");
        String classpath = String.join(File.pathSeparator, project.resolve("src/main/resources").toString(),
                module.resolve("target/classes").toString(), Files.readString(module.resolve("target/classpath")));
        var command = List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-classpath", classpath, "shop.Shop",
                "--server.address=" + Rig.LOOPBACK, "--server.port=" + port,
                "--spring.kafka.bootstrap-servers=" + broker.address);
        Path log = Rig.WORK.resolve(name + ".log");
        process = new ProcessBuilder(command).directory(project.toFile())
                .redirectErrorStream(true).redirectOutput(log.toFile()).start();

        // Every listener has registered its meters before any has a record, so the exports do not depend on a race.
        Rig.until(name + " to start", () -> !process.isAlive() || Files.readString(log).contains("Started Shop"));
        broker.send(name + "-orders", ORDERS);
        broker.send(name + "-invoices", INVOICES);
    }

    /** Its export once these listeners have given at least this many samples each. */
    Scrape scrapeWhenTimed(Map<String, Integer> samples) throws Exception {
        return scrapeWhen("timed", scrape -> samples.entrySet().stream()
                .allMatch(least -> scrape.sum(Scrape.SAMPLES, "\"" + least.getKey() + "-") >= least.getValue()));
    }

    /** Makes one listener hang, and gives the export once its last poll is this many seconds old. */
    Scrape scrapeWhenStalled(int seconds) throws Exception {
        Broker.shared().send(name + "-stall", 1);
        return scrapeWhen("stalled", scrape -> scrape.sum(Scrape.LAST_POLL, "\"consumer-" + name + "-") >= seconds);
    }

    /** Has a stranger join and leave the orders group until each of the two members has rebalanced twice more. */
    void disturbOrders(Scrape before) throws Exception {
        String members = "\"consumer-" + name + ".orders-";
        double settled = before.values(Scrape.REBALANCES, members).max().orElseThrow();
        Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().address,
                "group.id", name + ".orders", "enable.auto.commit", false);
        try (var stranger = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            scrapeWhen("disturbed", scrape -> {
                stranger.subscribe(List.of(name + "-spare"));
                stranger.poll(Duration.ofSeconds(1));
                if (!stranger.assignment().isEmpty()) {
                    stranger.unsubscribe();
                }
                return scrape.values(Scrape.REBALANCES, members).allMatch(count -> count >= settled + 2);
            });
        }
    }

    Scrape scrapeWhen(String state, Predicate<Scrape> ready) throws Exception {
        var request = HttpRequest.newBuilder(endpoint).timeout(Duration.ofSeconds(30)).build();
        return Rig.await(name + " to be " + state, () -> {
            if (!process.isAlive()) {
                throw new AssertionError(name + " has stopped: see its log in " + Rig.WORK);
            }
            try {
                var scrape = new Scrape(HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body());
                Files.writeString(Rig.WORK.resolve(name + "-" + state + ".prom"), scrape.text());
                return ready.test(scrape) ? scrape : null;
            } catch (IOException notListeningYet) {
                return null;
            }
        });
    }

    private Path copyProject(Path module) throws IOException {
        Path source = Rig.HOME.resolve("application");
        Path copy = Rig.folder(name);
        try (var files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = copy.resolve(source.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
        Files.copy(module.resolve("pom.xml"), copy.resolve("pom.xml"));
        // Marks a repository's root, so that our tool does not take the copy for part of this checkout.
        Files.createDirectory(copy.resolve(".git"));
        return copy;
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
