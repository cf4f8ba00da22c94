package oracle;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import oracle.Probe.Client;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;

/** Builds a Streams application without starting it, and reports the clients that it makes. */
final class StreamsClients {
  private StreamsClients() {}

  static List<Client> build(Map<String, ?> given) {
    Client streams = Clients.build("streams", given, StreamsConfig::new, StreamsClients::construct);
    if (streams.refusal() != null) {
      return List.of(streams);
    }
    StreamsConfig config = new StreamsConfig(Supplies.complete("streams", given));
    String application = config.getString(StreamsConfig.APPLICATION_ID_CONFIG);
    Map<String, Object> consumer = config.getMainConsumerConfigs(application, application, 1);
    // This assignor works only inside a running application.
    consumer.remove("partition.assignment.strategy");
    return List.of(
        streams,
        Clients.build("consumer", consumer).named("streams"),
        Clients.build("producer", config.getProducerConfigs(application)).named("streams"));
  }

  private static AutoCloseable construct(Map<String, Object> given) {
    Properties config = new Properties();
    config.putAll(given);
    config.put(StreamsConfig.STATE_DIR_CONFIG, System.getProperty("java.io.tmpdir") + "/" + System.nanoTime());
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream("in").to("out");
    KafkaStreams streams = new KafkaStreams(builder.build(), config);
    return () -> streams.close(Duration.ZERO);
  }
}
