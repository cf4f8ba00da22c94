import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.apache.kafka.common.config.ConfigDef;

/** Prints the key names of the broker and of the Connect workers on the class path. */
final class Servers {
    private static final String CONNECT = "org.apache.kafka.connect.runtime.";

    private Servers() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        print("broker", "kafka.server.KafkaConfig$");
        print("worker", CONNECT + "distributed.DistributedConfig");
        print("worker", CONNECT + "standalone.StandaloneConfig");
    }

    private static void print(String owner, String type) throws ReflectiveOperationException {
        for (String name : definition(Class.forName(type)).names()) {
            Wire.write(owner, name);
        }
    }

    /** No accessor is public in every release: there is a private static field, or a factory that takes a Crypto. */
    private static ConfigDef definition(Class<?> type) throws ReflectiveOperationException {
        for (Field field : type.getDeclaredFields()) {
            if (field.getType() == ConfigDef.class) {
                field.setAccessible(true);
                return (ConfigDef) field.get(null);
            }
        }
        Class<?> crypto = Class.forName(CONNECT + "distributed.Crypto");
        Method factory = type.getDeclaredMethod("config", crypto);
        factory.setAccessible(true);
        return (ConfigDef) factory.invoke(null, crypto.getField("SYSTEM").get(null));
    }
}
