package oracle;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.FileSystemResource;

/** Reads one file with Java's reader (role "java") or with Spring's (role "spring"). */
final class ReaderProbe implements Probe {
  record Value(String text, String type) {
    static Value of(Object value) {
      return new Value(String.valueOf(value), value == null ? "null" : value.getClass().getSimpleName());
    }
  }

  record Reading(Refusal refusal, List<Map<String, Value>> documents) {}

  public static void main(String[] arguments) throws IOException {
    Probe.serve(new ReaderProbe());
  }

  @Override
  public Reading answer(Request request) {
    Path file = Path.of(request.folder(), request.files().get(0));
    try {
      return new Reading(null, request.roles().contains("java") ? List.of(java(file)) : spring(file));
    } catch (IOException | RuntimeException | StackOverflowError e) {
      return new Reading(Refusal.of("load", e), List.of());
    }
  }

  private static Map<String, Value> java(Path file) throws IOException {
    Properties properties = new Properties();
    try (InputStream bytes = Files.newInputStream(file)) {
      properties.load(bytes);
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    properties.forEach((key, value) -> entries.put((String) key, Value.of(value)));
    return entries;
  }

  private static List<Map<String, Value>> spring(Path file) throws IOException {
    PropertySourceLoader loader =
        file.toString().endsWith(".properties") ? new PropertiesPropertySourceLoader() : new YamlPropertySourceLoader();
    List<Map<String, Value>> documents = new ArrayList<>();
    for (PropertySource<?> source : loader.load("file", new FileSystemResource(file))) {
      Map<String, Value> entries = new LinkedHashMap<>();
      for (String name : ((EnumerablePropertySource<?>) source).getPropertyNames()) {
        entries.put(name, Value.of(source.getProperty(name)));
      }
      documents.add(entries);
    }
    return documents;
  }
}
