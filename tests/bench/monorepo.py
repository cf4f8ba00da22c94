"""A generated repository of Spring Boot modules, each with a listener, 5 configuration files and 50 Java files."""

from inputs import DECLARATION, WITHIN_BUDGET, spring_yaml, write

POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>3.5.0</version>
  </parent>
  <artifactId>module{module}</artifactId>
  <dependencies>
    <dependency>
      <groupId>org.springframework.kafka</groupId>
      <artifactId>spring-kafka</artifactId>
    </dependency>
  </dependencies>
</project>
"""

CLASS = """\
package com.example.module{module};

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;
{imports}
@Service
public class {name} {{
{members}}}
"""

METHOD = """\
    /** Finds the first order over limit {n}. */
    public Optional<Order> firstOver{n}(List<Order> orders) {{
        return orders.stream().filter(order -> order.total() > {n}).findFirst();
    }}

"""
METHODS = "".join(METHOD.format(n=n) for n in range(15))

LISTENER = """\
    @KafkaListener(topics = "orders")
    public void onOrder(Order order) {
        firstOver1(List.of(order));
    }

"""

INJECTED = """\
    @Value("${service-1.timeout}")
    private String timeout;

"""


def java_sources():
    """Name, imports and members. One class listens to Kafka and four read a setting."""
    yield "OrderListener", "import org.springframework.kafka.annotation.KafkaListener;\n", LISTENER + METHODS
    for n in range(4):
        yield f"Client{n}", "import org.springframework.beans.factory.annotation.Value;\n", INJECTED + METHODS
    for n in range(45):
        yield f"Service{n}", "", METHODS


def generate(root, modules):
    """Returns the path of one module's application.yml."""
    (root / ".git").mkdir(parents=True)
    batch = f"spring.kafka.consumer.max-poll-records: {WITHIN_BUDGET}\n"
    resources = {
        "main/resources/application.yml": spring_yaml(100),
        "main/resources/application-dev.yml": "logging.level.root: debug\nspring.kafka.consumer.group-id: dev\n",
        "main/resources/application-prod.yml": f"spring.kafka.bootstrap-servers: kafka:9092\n{batch}",
        "main/resources/messages.properties": "".join(f"error.{n}=Order {n} was refused\n" for n in range(50)),
        "test/resources/consumer.properties": f"{DECLARATION}\ngroup.id=test\nmax.poll.records=10\n",
    }
    for module in range(modules):
        folder = root / f"module{module}"
        write(folder / "pom.xml", POM.format(module=module))
        for name, text in resources.items():
            write(folder / "src" / name, text)
        package = folder / f"src/main/java/com/example/module{module}"
        package.mkdir(parents=True)
        for name, imports, members in java_sources():
            text = CLASS.format(module=module, name=name, imports=imports, members=members)
            (package / f"{name}.java").write_text(text)
    return root / f"module{modules // 2}/src/main/resources/application.yml"
