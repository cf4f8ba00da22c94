package oracle;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import oracle.Probe.Client;
import oracle.Probe.Refusal;
import org.apache.kafka.clients.consumer.Consumer;
import org.springframework.context.ApplicationContext;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.scheduling.TaskScheduler;

/** Starts Spring's real listener container, up to the point where its thread would begin to poll. */
final class Listeners {
  /** Keeps what the container asks for, and gives it a consumer that does nothing. */
  private static final class Recorder extends DefaultKafkaConsumerFactory<Object, Object> {
    private Map<String, Object> asked;

    Recorder(Map<String, Object> config) {
      super(config);
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Consumer<Object, Object> createRawConsumer(Map<String, Object> config) {
      asked = new HashMap<>(config);
      return inert(Consumer.class);
    }
  }

  private Listeners() {}

  private static <T> T inert(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type},
        (proxy, method, arguments) -> method.getReturnType() == Map.class ? Map.of() : null));
  }

  static Client consumer(ApplicationContext context, ConsumerFactory<?, ?> consumers) {
    Map<String, Object> config = new HashMap<>(consumers.getConfigurationProperties());
    Recorder recorder = new Recorder(config);
    Refusal refusal = null;
    try {
      start(context, recorder);
    } catch (RuntimeException e) {
      refusal = Refusal.of("container", e);
    }
    // The container also renames ids for each of its threads, which is not the file's doing.
    if (recorder.asked != null && recorder.asked.containsKey("enable.auto.commit")) {
      config.put("enable.auto.commit", recorder.asked.get("enable.auto.commit"));
    }
    Client client = Clients.build("consumer", config);
    return client.refusal() != null ? client : new Client("consumer", null, client.given(), client.values(), refusal);
  }

  @SuppressWarnings("unchecked")
  private static void start(ApplicationContext context, Recorder recorder) {
    ConcurrentKafkaListenerContainerFactory<Object, Object> factory =
        context.getBean(ConcurrentKafkaListenerContainerFactory.class);
    factory.setConsumerFactory(recorder);
    ConcurrentMessageListenerContainer<Object, Object> container = factory.createContainer("topic");
    ContainerProperties properties = container.getContainerProperties();
    if (!recorder.getConfigurationProperties().containsKey("group.id")) {
      properties.setGroupId("from-code");
    }
    // Both of these would ask a broker.
    properties.setMissingTopicsFatal(false);
    properties.setObservationEnabled(false);
    properties.setListenerTaskExecutor(new TaskExecutorAdapter(task -> { }));
    properties.setConsumerStartTimeout(Duration.ZERO);
    properties.setScheduler(inert(TaskScheduler.class));
    container.setupMessageListener(Boolean.TRUE.equals(factory.isBatchListener())
        ? (BatchMessageListener<Object, Object>) records -> { }
        : (MessageListener<Object, Object>) record -> { });
    container.start();
  }
}
