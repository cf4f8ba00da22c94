package oracle;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Hands a file to a client as it stands. */
final class PlainProbe implements Probe {
  public static void main(String[] arguments) throws IOException {
    Probe.serve(new PlainProbe());
  }

  @Override
  public Outcome answer(Request request) throws IOException {
    Map<String, String> given;
    try {
      given = request.load(0);
    } catch (IllegalArgumentException e) {
      return Outcome.refused("load", e);
    }
    List<Client> clients = new ArrayList<>();
    for (String role : request.roles()) {
      switch (role) {
        case "streams" -> clients.addAll(StreamsClients.build(given));
        case "share" -> clients.add(Clients.build(role, given, PlainProbe::shareConfig, PlainProbe::shareConsumer));
        default -> clients.add(Clients.build(role, given));
      }
    }
    return new Outcome(null, clients);
  }

  /** The ordinary consumer's definitions, which serve both kinds, but refuse the share keys. */
  private static ConsumerConfig shareConfig(Map<String, Object> config) {
    Map<String, Object> ordinary = new HashMap<>(config);
    ordinary.keySet().removeIf(key -> key.startsWith("share."));
    return new ConsumerConfig(ordinary);
  }

  /** By name, because older versions lack the class. */
  private static AutoCloseable shareConsumer(Map<String, Object> config) throws ReflectiveOperationException {
    Class<?> type = Class.forName("org.apache.kafka.clients.consumer.KafkaShareConsumer");
    Object consumer = type.getConstructor(Map.class).newInstance(config);
    return () -> type.getMethod("close", Duration.class).invoke(consumer, Duration.ZERO);
  }
}
