package oracle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.kafka.config.KafkaStreamsConfiguration;
import org.springframework.kafka.config.StreamsBuilderFactoryBean;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.util.ClassUtils;

/** Starts Boot's Kafka auto-configuration on a module's files and builds clients from its beans. */
final class BootProbe implements Probe {
  private static final Class<?> AUTO_CONFIGURATION = bootClass("KafkaAutoConfiguration");
  private static final Class<?> PROPERTIES = bootClass("KafkaProperties");

  public static void main(String[] arguments) throws IOException {
    Probe.serve(new BootProbe());
  }

  /** Boot 4 moved the package. */
  private static Class<?> bootClass(String name) {
    String moved = "org.springframework.boot.kafka.autoconfigure." + name;
    String original = "org.springframework.boot.autoconfigure.kafka." + name;
    return ClassUtils.resolveClassName(ClassUtils.isPresent(moved, null) ? moved : original, null);
  }

  @Override
  public Outcome answer(Request request) throws IOException {
    return BootEnvironment.run(request, environment -> start(request, environment));
  }

  private static Outcome start(Request request, ConfigurableEnvironment environment) {
    try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
      context.setEnvironment(environment);
      context.getBeanFactory().setConversionService(ApplicationConversionService.getSharedInstance());
      context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
      // Nothing is to be started: that would wait for a broker.
      context.getBeanFactory().registerSingleton("lifecycleProcessor", new Idle());
      if (request.roles().contains("streams")) {
        environment.getPropertySources().addLast(new MapPropertySource("code", Map.of("spring.application.name", "from-code")));
        context.registerBean("defaultKafkaStreamsBuilder", StreamsBuilderFactoryBean.class,
            (Supplier<StreamsBuilderFactoryBean>) StreamsBuilderFactoryBean::new);
      }
      context.register(AUTO_CONFIGURATION);
      context.refresh();
      context.getBean(PROPERTIES);
      return new Outcome(null, clients(context, request.roles()));
    } catch (RuntimeException e) {
      return Outcome.refused("bind", e);
    }
  }

  private static List<Client> clients(AnnotationConfigApplicationContext context, List<String> roles) {
    // An application builds all three factories at start-up, whichever it goes on to use.
    ConsumerFactory<?, ?> consumers = context.getBean(ConsumerFactory.class);
    ProducerFactory<?, ?> producers = context.getBean(ProducerFactory.class);
    KafkaAdmin admin = context.getBean(KafkaAdmin.class);
    List<Client> clients = new ArrayList<>();
    for (String role : roles) {
      switch (role) {
        case "consumer" -> clients.add(Listeners.consumer(context, consumers));
        case "producer" -> clients.add(Clients.build(role, producerConfig(producers)));
        case "streams" -> clients.addAll(StreamsClients.build(streamsConfig(context)));
        default -> clients.add(Clients.build(role, admin.getConfigurationProperties()));
      }
    }
    return clients;
  }

  private static Map<String, Object> producerConfig(ProducerFactory<?, ?> factory) {
    Map<String, Object> config = new HashMap<>(factory.getConfigurationProperties());
    if (factory.transactionCapable()) {
      config.put("transactional.id", factory.getTransactionIdPrefix() + "0");
    }
    return config;
  }

  private static Map<String, Object> streamsConfig(AnnotationConfigApplicationContext context) {
    Map<String, Object> config = new HashMap<>();
    context.getBean(KafkaStreamsConfiguration.class).asProperties().forEach((key, value) -> config.put((String) key, value));
    return config;
  }
}
