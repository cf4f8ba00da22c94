package live;

import java.util.List;
import java.util.stream.DoubleStream;

/** The text of /actuator/prometheus. */
record Scrape(String text) {
    static final String SAMPLES = "spring_kafka_listener_seconds_count";
    static final String LAST_POLL = "kafka_consumer_last_poll_seconds_ago";
    static final String REBALANCES = "kafka_consumer_coordinator_rebalance_total";

    /** `series` is the name with its labels. */
    record Sample(String series, double value) {}

    List<Sample> samples(String metric, String labelText) {
        return text.lines().filter(line -> line.startsWith(metric + "{") && line.contains(labelText)).map(line -> {
            int gap = line.lastIndexOf(' ');
            return new Sample(line.substring(0, gap), Double.parseDouble(line.substring(gap + 1)));
        }).toList();
    }

    DoubleStream values(String metric, String labelText) {
        return samples(metric, labelText).stream().mapToDouble(Sample::value);
    }

    double sum(String metric, String labelText) {
        return values(metric, labelText).sum();
    }

    double value(String series) {
        return samples(series.substring(0, series.indexOf('{')), series).get(0).value();
    }

    /** The same export, had no client polled for this long. */
    Scrape withLastPolls(int seconds) {
        return new Scrape(text.replaceAll("(?m)^(" + LAST_POLL + "\\{.*) \\S+$", "$1 " + seconds));
    }
}
