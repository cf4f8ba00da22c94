package oracle;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.policy.ConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.health.ConnectorType;
import org.apache.kafka.connect.runtime.ConnectorConfig;
import org.apache.kafka.connect.runtime.SinkConnectorConfig;
import org.apache.kafka.connect.runtime.Worker;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.sink.SinkConnector;

/** Asks Connect's worker for a sink task's consumer settings, given a worker file and a connector file. */
final class ConnectProbe implements Probe {
  private final Plugins plugins = new Plugins(Map.of(WorkerConfig.PLUGIN_DISCOVERY_CONFIG, "service_load"));

  public static void main(String[] arguments) throws IOException {
    Probe.serve(new ConnectProbe());
  }

  @Override
  public Outcome answer(Request request) throws IOException {
    Map<String, String> workerFile = request.load(0);
    Map<String, String> connectorFile = request.load(1);
    // Fixtures leave out required keys that have no bearing on a consumer.
    workerFile.putIfAbsent("bootstrap.servers", Loopback.address(0));
    workerFile.putIfAbsent("value.converter", workerFile.get("key.converter"));
    workerFile.putIfAbsent("offset.storage.file.filename", "offsets");
    connectorFile.putIfAbsent(ConnectorConfig.NAME_CONFIG, "from-code");
    try {
      boolean distributed = workerFile.containsKey("group.id");
      WorkerConfig worker = distributed ? new DistributedConfig(workerFile) : new StandaloneConfig(workerFile);
      ConnectorConfig connector = new SinkConnectorConfig(plugins, connectorFile);
      return new Outcome(null, List.of(Clients.build("consumer", taskConsumer(worker, connector))));
    } catch (RuntimeException | InvocationTargetException e) {
      return Outcome.refused("bind", e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The method is not public, and the public way to it needs a running worker. */
  @SuppressWarnings("unchecked")
  private Map<String, Object> taskConsumer(WorkerConfig worker, ConnectorConfig connector) throws ReflectiveOperationException {
    Method method = Arrays.stream(Worker.class.getDeclaredMethods())
        .filter(candidate -> candidate.getName().equals("baseConsumerConfigs"))
        .findFirst()
        .orElseThrow(NoSuchMethodException::new);
    method.setAccessible(true);
    ConnectorClientConfigOverridePolicy policy = plugins.newPlugin(
        worker.getString(WorkerConfig.CONNECTOR_CLIENT_POLICY_CLASS_CONFIG), worker, ConnectorClientConfigOverridePolicy.class);
    String name = connector.getString(ConnectorConfig.NAME_CONFIG);
    return (Map<String, Object>) method.invoke(
        null, name, "task", worker, connector, SinkConnector.class, policy, "cluster", ConnectorType.SINK);
  }
}
