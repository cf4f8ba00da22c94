package live;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** A single-node KRaft broker on loopback. It runs inside this JVM, so it cannot outlive the suite. */
final class Broker {
    private static Broker shared;

    final String address;

    private Broker() throws Exception {
        address = Rig.LOOPBACK + ":" + Rig.freePort();
        String controller = Rig.LOOPBACK + ":" + Rig.freePort();
        Path folder = Rig.folder("broker");
        String file = Files.writeString(folder.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                advertised.listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%2$s
                log.dirs=%3$s
                log.cleaner.dedupe.buffer.size=2097152
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                group.consumer.min.session.timeout.ms=20000
                group.consumer.session.timeout.ms=20000
                # A starved machine must not make the controller fence its only broker.
                broker.session.timeout.ms=120000
                """.formatted(address, controller, folder.resolve("data"))).toString();

        String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file};
        if (StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream())) != 0) {
            throw new IllegalStateException("could not format " + folder);
        }
        Properties settings = Utils.loadProps(file);
        var server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
        Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
    }

    static synchronized Broker shared() throws Exception {
        if (shared == null) {
            shared = new Broker();
        }
        return shared;
    }

    void createTopic(String topic, int partitions) throws Exception {
        try (var admin = Admin.create(connection())) {
            admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
        }
    }

    /** Sends the values 0 to count - 1, dealt out over the partitions. */
    void send(String topic, int count) throws Exception {
        try (var producer = new KafkaProducer<>(connection(), new StringSerializer(), new StringSerializer())) {
            int partitions = producer.partitionsFor(topic).size();
            var sent = Stream.iterate(0, value -> value + 1).limit(count)
                    .map(value -> producer.send(new ProducerRecord<>(topic, value % partitions, null,
                            value.toString())))
                    .toList();
            producer.flush();
            for (var result : sent) {
                result.get();
            }
        }
    }

    /** Whether the broker, or a client in this JVM, has logged a line with all these parts. */
    static boolean logged(String... parts) throws Exception {
        try (var lines = Files.lines(Rig.WORK.resolve("kafka.log"))) {
            return lines.anyMatch(line -> Stream.of(parts).allMatch(line::contains));
        }
    }

    private Map<String, Object> connection() {
        // One batch for each partition, so that a consumer's first poll is a full one.
        return Map.of("bootstrap.servers", address, "linger.ms", 60_000);
    }
}
