package oracle;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.stream.binder.BinderFactory;
import org.springframework.cloud.stream.binder.ExtendedConsumerProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.binder.kafka.properties.KafkaConsumerProperties;
import org.springframework.cloud.stream.config.BindingServiceProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.messaging.MessageChannel;
import org.springframework.util.ReflectionUtils;

/** Starts a Cloud Stream application and asks each binding's Kafka binder for its consumer settings. */
final class BinderProbe implements Probe {
  @EnableAutoConfiguration
  static class Application {}

  public static void main(String[] arguments) throws IOException {
    Probe.serve(new BinderProbe());
  }

  @Override
  public Outcome answer(Request request) throws IOException {
    return BootEnvironment.run(request, environment -> start(request, environment));
  }

  private static Outcome start(Request request, ConfigurableEnvironment environment) {
    SpringApplicationBuilder application = new SpringApplicationBuilder(Application.class)
        .environment(environment)
        .web(WebApplicationType.NONE)
        .registerShutdownHook(false)
        .lazyInitialization(true);
    try (ConfigurableApplicationContext context = application.run()) {
      List<Client> clients = new ArrayList<>();
      for (String binding : request.roles()) {
        clients.add(Clients.build("consumer", consumerConfig(context, binding)).named(binding));
      }
      return new Outcome(null, clients);
    } catch (RuntimeException e) {
      return Outcome.refused("bind", e);
    }
  }

  /** The steps of binding a consumer, without the one that provisions its topic on a broker. */
  private static Map<String, Object> consumerConfig(ConfigurableApplicationContext context, String binding) {
    BindingServiceProperties bindings = context.getBean(BindingServiceProperties.class);
    Object found = context.getBean(BinderFactory.class).getBinder(bindings.getBinder(binding), MessageChannel.class);
    KafkaMessageChannelBinder binder = (KafkaMessageChannelBinder) found;
    ExtendedConsumerProperties<KafkaConsumerProperties> properties =
        new ExtendedConsumerProperties<>(binder.getExtendedConsumerProperties(binding));
    BeanUtils.copyProperties(bindings.getConsumerProperties(binding), properties);
    Method create = ReflectionUtils.findMethod(KafkaMessageChannelBinder.class, "createKafkaConsumerFactory", (Class<?>[]) null);
    ReflectionUtils.makeAccessible(create);
    String group = bindings.getGroup(binding);
    boolean anonymous = group == null;
    Object factory = ReflectionUtils.invokeMethod(
        create, binder, anonymous, anonymous ? "anonymous" : group, properties, binding, binding);
    return ((ConsumerFactory<?, ?>) factory).getConfigurationProperties();
  }
}
