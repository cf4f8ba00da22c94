package live;

import static live.Alerts.OVERDUE;
import static live.Alerts.REBALANCING;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import live.Alerts.Firing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** `measure` and `alerts` on what Spring Boot really exports. One application at a time, to spare the timed trials. */
@Execution(ExecutionMode.SAME_THREAD)
final class MonitoringTest {
    /** The property that `measure` recommends. */
    private static final String HISTOGRAM =
            "management.metrics.distribution.percentiles-histogram.spring.kafka.listener=true";
    private static final String OBSERVED = "spring.kafka.listener.observation-enabled=true\n";
    /** One delivery fails and is repeated. */
    private static final int ORDER_SAMPLES = Application.ORDERS + 1;
    private static final Map<String, Integer> BOTH =
            Map.of("orders", ORDER_SAMPLES, "invoices", Application.INVOICES / 100);

    @ParameterizedTest
    @ValueSource(strings = {"boot3", "boot4"})
    void timersAreMeasuredAndTroubleFiresTheAlerts(String boot) throws Exception {
        String name = boot + "-timers";
        try (var application = new Application(name, boot, HISTOGRAM)) {
            Scrape timed = application.scrapeWhenTimed(BOTH);
            String report = measure(application, timed, 0, "--write");
            assertOrders(report, "histogram bucket");
            assertP99(block(report, "invoices"), 1.0, "a batch of 100");
            assertTrue(Files.exists(application.project.resolve(".kafka-config-lsp.yml")), report);
            // 100 orders at 200 ms or more leave no margin in 20 s, which `check` can now say.
            assertTrue(Command.tool(application.project, "", "check").output().contains("poll-budget-"));

            var alerts = new Alerts(application.project);
            Scrape calm = application.scrapeWhen("calm", scrape -> isPolling(scrape, 4));
            alerts.assertFiring(calm, calm);
            application.disturbOrders(calm);
            application.scrapeWhenStalled(15);
            Scrape troubled = application.scrapeWhen("troubled", scrape -> isPolling(scrape, 3));
            alerts.assertFiring(calm, troubled,
                    new Firing(OVERDUE, name, 1), new Firing(REBALANCING, name + ".orders", 2));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"boot3", "boot4"})
    void observationsAreMeasuredAndStaticMembersWatched(String boot) throws Exception {
        String name = boot + "-observed";
        try (var application = new Application(name, boot, OBSERVED + """
                management.metrics.distribution.percentiles.spring.kafka.listener=0.5,0.99
                spring.kafka.consumer.properties.group.instance.id=pod-a
                invoices=false
                """)) {
            Scrape scrape = application.scrapeWhenTimed(Map.of("orders", ORDER_SAMPLES));
            assertTrue(scrape.text().contains("spring_kafka_listener_id=\"orders-0\""));
            assertOrders(measure(application, scrape, 0), "published quantile");

            var alerts = new Alerts(application.project);
            alerts.assertFiring(scrape, scrape.withLastPolls(14));
            alerts.assertFiring(scrape, scrape.withLastPolls(15),
                    new Firing(OVERDUE, name, 1), new Firing(OVERDUE, name + ".orders", 2));
        }
    }

    @Test
    void boot4GivesOnlyAMeanByDefault() throws Exception {
        try (var application = new Application("boot4-plain", "boot4", "spring.kafka.consumer.client-id=till\n")) {
            Scrape scrape = application.scrapeWhenTimed(BOTH);
            assertTrue(block(measure(application, scrape, 2, "--write"), "orders").contains(HISTOGRAM));
            assertFalse(Files.exists(application.project.resolve(".kafka-config-lsp.yml")));
            new Alerts(application.project).assertFiring(scrape, scrape.withLastPolls(15),
                    new Firing(OVERDUE, "till", 2), new Firing(OVERDUE, "billing", 1));
        }
    }

    @Test
    void inBoot3ABatchListenersTimerDisplacesTheObservations() throws Exception {
        try (var application = new Application("boot3-mixed", "boot3", OBSERVED + HISTOGRAM)) {
            Scrape scrape = application.scrapeWhen("observed", export -> export.sum(Scrape.SAMPLES, "\"invoices-") > 0
                    && export.text().contains("spring_kafka_listener_id=\"orders-0\""));
            assertTrue(block(measure(application, scrape, 0), "orders").contains("observation-enabled=false"));
        }
    }

    /** Whether this many clients have joined their group and polled in the last few seconds. */
    private static boolean isPolling(Scrape scrape, int clients) {
        return scrape.values(Scrape.LAST_POLL, "").filter(age -> age >= 0 && age < 5).count() == clients
                && scrape.values(Scrape.REBALANCES, "").allMatch(count -> count > 0);
    }

    private static String measure(Application application, Scrape scrape, int status,
            String... flags) throws Exception {
        String[] arguments = Stream.concat(Stream.of("measure"), Stream.of(flags)).toArray(String[]::new);
        String report = Command.tool(application.project, scrape.text(), arguments).expect(status);
        System.out.println(application.project.getFileName() + ":\n" + report);
        return report;
    }

    /** One listener's part of a report, on one line. */
    private static String block(String report, String listener) {
        return Stream.of(report.split("\n\n")).filter(block -> block.startsWith(listener)).findFirst()
                .orElseThrow(() -> new AssertionError(report)).replaceAll("\\s+", " ");
    }

    private static void assertOrders(String report, String basis) {
        String block = block(report, "orders");
        assertP99(block, 0.2, "a record");
        assertTrue(block.contains(basis) && block.contains(".orders"), block);
        // A starved machine can evict a member, whose records are then timed again.
        assertTrue(Integer.parseInt(find("Samples (\\d+)", block)) >= ORDER_SAMPLES, block);
    }

    /**
     * Load only lengthens a sleep, so the upper limit is loose. Micrometer's own quantiles can be a few percent
     * low.
     */
    private static void assertP99(String block, double slept, String unit) {
        String time = find("P99 ([\\d.]+m?s) ", block);
        double seconds = Double.parseDouble(time.replaceAll("[ms]", "")) / (time.endsWith("ms") ? 1000 : 1);
        assertTrue(seconds >= slept * 0.9 && seconds < slept * 20, block);
        assertEquals(unit, find("P99 \\S+ (.*?) \\(", block));
    }

    private static String find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().findFirst()
                .orElseThrow(() -> new AssertionError(text)).group(1);
    }
}
