package oracle;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import oracle.Probe.Outcome;
import oracle.Probe.Request;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.env.RandomValuePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;

/** Runs Boot's config-data loading as if the application had been started in a case's folder. */
final class BootEnvironment {
  private BootEnvironment() {}

  /** Starts the application, unless its files do not load. */
  static Outcome run(Request request, Function<ConfigurableEnvironment, Outcome> application) throws IOException {
    ConfigurableEnvironment environment;
    try {
      environment = load(request);
    } catch (RuntimeException e) {
      return Outcome.refused("load", e);
    }
    return application.apply(environment);
  }

  private static ConfigurableEnvironment load(Request request) throws IOException {
    ConfigurableEnvironment environment = new StandardEnvironment();
    environment.setConversionService(new ApplicationConversionService());
    MutablePropertySources sources = environment.getPropertySources();
    sources.remove(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
    if (!request.profiles().isEmpty()) {
      String active = String.join(",", request.profiles());
      sources.addFirst(new MapPropertySource("command line", Map.of("spring.profiles.active", active)));
    }
    RandomValuePropertySource.addToEnvironment(environment);
    ConfigurationPropertySources.attach(environment);
    try (URLClassLoader classPath = classPath(request)) {
      ConfigDataEnvironmentPostProcessor.applyTo(environment, resources(request, classPath), null, List.of());
    }
    return environment;
  }

  private static URLClassLoader classPath(Request request) throws IOException {
    List<URL> roots = new ArrayList<>();
    for (String root : request.files()) {
      roots.add(Path.of(request.folder(), root).toUri().toURL());
    }
    return new URLClassLoader(roots.toArray(URL[]::new), BootEnvironment.class.getClassLoader());
  }

  /** Whatever is not on the class path is looked for inside the case, absolute paths and URLs too. */
  private static DefaultResourceLoader resources(Request request, ClassLoader classPath) {
    return new DefaultResourceLoader(classPath) {
      @Override
      public Resource getResource(String location) {
        if (location.startsWith(CLASSPATH_URL_PREFIX)) {
          return super.getResource(location);
        }
        return new FileSystemResource(request.folder() + "/" + location.replaceFirst("^file:", ""));
      }
    };
  }
}
