import java.lang.reflect.Method;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.BeansException;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.io.Resource;
import org.springframework.util.unit.DataSize;

/**
 * Runs the Boot on the class path, whose KafkaProperties class is the second argument. "describe" binds each key to
 * see what becomes of it; "probe" converts each type, YAML type, text.
 */
final class Boot {
    private static final String PREFIX = "spring.kafka";
    private static final List<String> CLIENTS = List.of("Consumer", "Producer", "Admin", "Streams");

    private Boot() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Class<?> properties = Class.forName(arguments[1]);
        for (String[] row : Wire.read()) {
            if (arguments[0].equals("probe")) {
                Wire.write(verdict(row[0], typed(row[1], row[2])));
            } else {
                describe(properties, row[0], row[1], row[2]);
            }
        }
    }

    private static void describe(Class<?> properties, String name, String type, String sample)
            throws ReflectiveOperationException {
        Object[] constants = type.contains("$") ? Class.forName(type).getEnumConstants() : new Object[0];
        Object untouched = properties.getConstructor().newInstance();
        Object bean = properties.getConstructor().newInstance();
        boolean isMap = type.startsWith("java.util.Map");
        boolean bound = bind(bean, isMap ? name + ".x" : name, constants.length > 0 ? last(constants) : sample);
        Set<String> fed = new TreeSet<>();
        if (!isMap && !name.endsWith(".bundle")) {
            Map<List<String>, Object> before = clientSettings(untouched);
            clientSettings(bean).forEach((key, value) -> {
                if (!Objects.equals(value, before.get(key))) {
                    fed.add(key.get(1));
                }
            });
        }
        Wire.write(bound, fed, Arrays.asList(constants), initial(untouched, name), !isMap && refusesEmpty(bean, name));
    }

    private static String last(Object[] constants) {
        return constants[constants.length - 1].toString();
    }

    private static Binder binder(String name, Object value) {
        return new Binder(new MapConfigurationPropertySource(Map.of(name, value)));
    }

    /** Whether anything took the value: the metadata also lists keys that are long gone. */
    private static boolean bind(Object bean, String name, String value) {
        Set<String> taken = new HashSet<>();
        binder(name, value).bind(PREFIX, Bindable.ofInstance(bean), new BindHandler() {
            @Override
            public Object onSuccess(ConfigurationPropertyName key, Bindable<?> target, BindContext at, Object result) {
                taken.add(key.toString());
                return result;
            }
        });
        return taken.contains(name);
    }

    private static boolean refusesEmpty(Object bean, String name) {
        try {
            bind(bean, name, "");
            return false;
        } catch (BindException refusal) {
            return true;
        }
    }

    private static Object initial(Object bean, String name) {
        String path = Pattern.compile("-(.)")
                .matcher(name.substring(PREFIX.length() + 1))
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
        try {
            return new BeanWrapperImpl(bean).getPropertyValue(path);
        } catch (BeansException noGetter) {
            return null;
        }
    }

    /** What Boot hands to each client, by client and Kafka key. Some releases want SSL bundles, which may be null. */
    private static Map<List<String>, Object> clientSettings(Object bean) throws ReflectiveOperationException {
        Map<List<String>, Object> settings = new HashMap<>();
        for (String client : CLIENTS) {
            Method build = Arrays.stream(bean.getClass().getMethods())
                    .filter(method -> method.getName().equals("build" + client + "Properties"))
                    .min(Comparator.comparing(Method::getParameterCount))
                    .orElseThrow();
            Map<?, ?> built = (Map<?, ?>) build.invoke(bean, new Object[build.getParameterCount()]);
            built.forEach((key, value) -> settings.put(List.of(client, key.toString()), value));
        }
        return settings;
    }

    /** The object that SnakeYAML would make: the narrowest integer that fits. */
    private static Object typed(String written, String text) {
        return switch (written) {
            case "Boolean" -> Boolean.valueOf(text);
            case "Float" -> Double.valueOf(text);
            case "Integer" -> {
                BigInteger number = new BigInteger(text);
                if (number.bitLength() < Integer.SIZE) {
                    yield number.intValue();
                }
                yield number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
            }
            default -> text;
        };
    }

    private static Object verdict(String type, Object value) throws ClassNotFoundException {
        Bindable<?> target = switch (type) {
            case "java.util.List" -> Bindable.listOf(String.class);
            case "java.util.Map" -> Bindable.mapOf(String.class, String.class);
            default -> Bindable.of(Class.forName(type));
        };
        try {
            Object bound = binder("key", value).bind("key", target).orElse(null);
            if (bound instanceof Duration duration) {
                return duration.toMillis();
            } else if (bound instanceof DataSize size) {
                return size.toBytes();
            } else if (bound instanceof Enum<?> constant) {
                return constant.name().toLowerCase(Locale.ROOT);
            }
            return bound instanceof Resource ? "(accepted)" : bound;
        } catch (BindException | ArithmeticException refusal) {
            return Wire.REFUSED;
        }
    }
}
