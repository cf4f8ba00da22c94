package oracle;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import oracle.Probe.Client;
import oracle.Probe.Refusal;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.types.Password;

/** Builds real Kafka clients and closes them again. */
final class Clients {
  interface Constructor {
    AutoCloseable construct(Map<String, Object> config) throws ReflectiveOperationException;
  }

  private static final ExecutorService CLOSERS = Executors.newCachedThreadPool();

  private Clients() {}

  static Client build(String role, Map<String, ?> given) {
    return switch (role) {
      case "consumer" -> build(role, given, ConsumerConfig::new, Clients::consumer);
      case "producer" -> build(role, given, ProducerConfig::new, Clients::producer);
      case "admin" -> build(role, given, AdminClientConfig::new, Clients::admin);
      default -> throw new IllegalArgumentException("no such role: " + role);
    };
  }

  static Client build(
      String role, Map<String, ?> given, Function<Map<String, Object>, AbstractConfig> parser, Constructor constructor) {
    Map<String, Object> config = Supplies.complete(role, given);
    Map<String, String> values = null;
    AutoCloseable client;
    try {
      values = texts(parser.apply(config).values());
      if (Supplies.needsLoginServer(config)) {
        return new Client(role, null, texts(given), values, new Refusal("not built", "needs a login server"));
      }
      Loopback.confine(config);
      client = constructor.construct(config);
    } catch (RuntimeException | ReflectiveOperationException e) {
      return new Client(role, null, texts(given), values, Refusal.of("constructor", e));
    }
    close(client);
    return new Client(role, null, texts(given), values, null);
  }

  /** The verdict is the constructor's. Closing may fail with no broker, or sit out a back-off of days. */
  private static void close(AutoCloseable client) {
    Future<?> closing = CLOSERS.submit(() -> {
      client.close();
      return null;
    });
    try {
      closing.get(1, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      closing.cancel(true);
    }
  }

  // The replacement for close(Duration) does not exist before 4.1.
  @SuppressWarnings({"deprecation", "removal"})
  private static AutoCloseable consumer(Map<String, Object> config) {
    KafkaConsumer<?, ?> consumer = new KafkaConsumer<>(config);
    return () -> consumer.close(Duration.ZERO);
  }

  private static AutoCloseable producer(Map<String, Object> config) {
    KafkaProducer<?, ?> producer = new KafkaProducer<>(config);
    return () -> producer.close(Duration.ZERO);
  }

  private static AutoCloseable admin(Map<String, Object> config) {
    Admin admin = Admin.create(config);
    return () -> admin.close(Duration.ZERO);
  }

  static Map<String, String> texts(Map<String, ?> config) {
    Map<String, String> texts = new TreeMap<>();
    config.forEach((key, value) -> texts.put(key, text(value)));
    return texts;
  }

  private static String text(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Clients::text).collect(Collectors.joining(","));
    }
    if (value instanceof Class<?> type) {
      return type.getName();
    }
    if (value instanceof Password password) {
      return password.value();
    }
    return value == null ? null : value.toString();
  }
}
