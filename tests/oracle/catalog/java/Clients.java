import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.streams.StreamsConfig;

/** "describe" prints every key of the Kafka on the class path; "probe" prints its verdict on each role, key, text. */
final class Clients {
    private record Client(Class<?> constants, ConfigDef definition) {}

    private static final Map<String, Client> ROLES = new LinkedHashMap<>();

    static {
        ROLES.put("consumer", new Client(ConsumerConfig.class, ConsumerConfig.configDef()));
        ROLES.put("producer", new Client(ProducerConfig.class, ProducerConfig.configDef()));
        ROLES.put("admin", new Client(AdminClientConfig.class, AdminClientConfig.configDef()));
        ROLES.put("streams", new Client(StreamsConfig.class, StreamsConfig.configDef()));
    }

    private Clients() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        if (arguments[0].equals("probe")) {
            for (String[] row : Wire.read()) {
                Wire.write(verdict(ROLES.get(row[0]).definition.configKeys().get(row[1]), row[2]));
            }
            return;
        }
        for (var role : ROLES.entrySet()) {
            for (ConfigKey key : role.getValue().definition.configKeys().values()) {
                describe(role.getKey(), role.getValue().constants, key);
            }
        }
    }

    private static void describe(String role, Class<?> constants, ConfigKey key) throws IllegalAccessException {
        List<Object> row = new ArrayList<>(List.of(role, key.name, key.type));
        row.add(key.hasDefault() ? key.defaultValue : "(required)");
        row.add(isDeprecated(constants, key));
        row.add(key.internalConfig);
        if (key.validator != null) {
            row.add(key.validator.getClass().getName());
            for (Field field : key.validator.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    row.add(field.getName() + "=" + Wire.text(field.get(key.validator)));
                }
            }
        }
        Wire.write(row.toArray());
    }

    /** A constant is also deprecated when it is merely renamed, so every one that names the key must be. */
    private static boolean isDeprecated(Class<?> constants, ConfigKey key) throws IllegalAccessException {
        List<Field> naming = new ArrayList<>();
        for (Field field : constants.getFields()) {
            if (key.name.equals(field.get(null))) {
                naming.add(field);
            }
        }
        return !naming.isEmpty() && naming.stream().allMatch(field -> field.isAnnotationPresent(Deprecated.class));
    }

    private static Object verdict(ConfigKey key, String text) {
        try {
            Object value = new ConfigDef().define(key).parse(Map.of(key.name, text)).get(key.name);
            if (key.validator == null) {
                checkAsConstructorDoes(key.name, value);
            }
            return value instanceof Password password ? password.value() : value;
        } catch (ConfigException | IllegalArgumentException | NoClassDefFoundError refusal) {
            return Wire.REFUSED;
        }
    }

    /** Up to 3.2 these two have no validator, and a bad value fails a moment later. */
    private static void checkAsConstructorDoes(String name, Object value) {
        if (name.equals("compression.type")) {
            CompressionType.forName((String) value);
        } else if (name.equals("security.protocol")) {
            SecurityProtocol.forName((String) value);
        }
    }
}
