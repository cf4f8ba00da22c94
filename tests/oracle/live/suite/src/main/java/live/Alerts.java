package live;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The rules that `alerts` writes for a project, evaluated by promtool over an application's own series. */
final class Alerts {
    /** How many clients of each `consumer` label an alert fires for. */
    record Firing(String alert, String consumer, int clients) {}

    static final String OVERDUE = "KafkaConsumerPollOverdue";
    static final String REBALANCING = "KafkaConsumerRebalancing";

    private final Path folder;

    Alerts(Path project) throws Exception {
        folder = Rig.folder(project.getFileName() + "-rules");
        Files.writeString(folder.resolve("rules.yml"), Command.tool(project, "", "alerts").expect(0));
        Command.promtool(folder, "check", "rules", "--lint=all", "--lint-fatal", "rules.yml").expect(0);
    }

    /** With these two exports a minute apart, exactly these alerts fire after the second. */
    void assertFiring(Scrape first, Scrape second, Firing... expected) throws Exception {
        String series = Stream.of(Scrape.LAST_POLL, Scrape.REBALANCES)
                .flatMap(metric -> first.samples(metric, "").stream())
                .map(sample -> "{series: '%s', values: '%s %s'}"
                        .formatted(sample.series(), sample.value(), second.value(sample.series())))
                .collect(joining(", "));
        String samples = Stream.of(expected)
                .map(firing -> "{labels: '{alertname=\"%s\", consumer=\"%s\"}', value: %d}"
                        .formatted(firing.alert(), firing.consumer(), firing.clients()))
                .collect(joining(", "));
        Files.writeString(folder.resolve("test.yml"), """
                rule_files: [rules.yml]
                tests:
                  - interval: 1m
                    input_series: [%s]
                    promql_expr_test:
                      - expr: count by (alertname, consumer) (ALERTS{alertstate="firing"})
                        eval_time: 1m
                        exp_samples: [%s]
                """.formatted(series, samples));
        Command.promtool(folder, "test", "rules", "test.yml").expect(0);
    }
}
