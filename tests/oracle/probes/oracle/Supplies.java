package oracle;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Adds what an application's code could add, so that its absence from a file is never the failure. */
final class Supplies {
  private static final String MODULES = "org.apache.kafka.common.security.";
  private static final String CONTROLLERS = "bootstrap.controllers";

  private Supplies() {}

  static Map<String, Object> complete(String role, Map<String, ?> given) {
    Map<String, Object> config = new HashMap<>(given);
    // Before 3.7 the key means nothing, and the servers are still needed.
    if (!config.containsKey(CONTROLLERS) || !AdminClientConfig.configNames().contains(CONTROLLERS)) {
      config.putIfAbsent("bootstrap.servers", Loopback.address(0));
    }
    switch (role) {
      case "consumer", "share" -> {
        config.putIfAbsent("group.id", "from-code");
        config.putIfAbsent("key.deserializer", StringDeserializer.class);
        config.putIfAbsent("value.deserializer", StringDeserializer.class);
      }
      case "producer" -> {
        config.putIfAbsent("key.serializer", StringSerializer.class);
        config.putIfAbsent("value.serializer", StringSerializer.class);
      }
      case "streams" -> config.putIfAbsent("application.id", "from-code");
      default -> { }
    }
    config.putIfAbsent("sasl.jaas.config", login(String.valueOf(config.get("sasl.mechanism"))));
    return config;
  }

  /** A login that needs no server. For Kerberos it names the service, as a JAAS file may. */
  private static String login(String mechanism) {
    String name = mechanism.trim().toUpperCase(Locale.ROOT);
    if (name.equals("OAUTHBEARER")) {
      return MODULES + "oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub=\"u\";";
    }
    String module = name.startsWith("SCRAM") ? "scram.ScramLoginModule" : "plain.PlainLoginModule";
    return MODULES + module + " required username=\"u\" password=\"p\" serviceName=\"kafka\";";
  }

  /** Whether building this client would log in to Kerberos, a directory or a token service. */
  static boolean needsLoginServer(Map<String, ?> config) {
    return config.entrySet().stream().anyMatch(entry ->
        entry.getKey().endsWith("sasl.oauthbearer.token.endpoint.url")
            || entry.getKey().endsWith("sasl.jaas.config") && String.valueOf(entry.getValue()).contains("com.sun."));
  }
}
