package live;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;

/** A topic with a backlog, a group, and one file that both our tool and the real client read. */
final class Trial {
    /** The values handled, in order and with repeats. */
    final List<Integer> handled = new CopyOnWriteArrayList<>();
    boolean lostMembership;
    int failedCommits;

    private final String name;
    private final int backlog;
    private final Path file;

    Trial(String name, int backlog, String settings) throws Exception {
        this.name = name;
        this.backlog = backlog;
        Broker broker = Broker.shared();
        broker.createTopic(name, 1);
        broker.send(name, backlog);
        file = Files.writeString(Rig.folder(name).resolve("consumer.properties"), settings + """
                bootstrap.servers=%s
                group.id=%s
                enable.auto.commit=false
                auto.offset.reset=earliest
                key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
                value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
                """.formatted(broker.address, name));
    }

    /** The rules that `check` reports. */
    List<String> check(int status) throws Exception {
        String report = Command.tool(file.getParent(), "", "check", "--format", "json", file.toString()).expect(status);
        return Pattern.compile("\"rule\":\\s*\"([a-z-]+)\"").matcher(report).results()
                .map(hit -> hit.group(1)).toList();
    }

    void fix() throws Exception {
        Command.tool(file.getParent(), "", "check", "--fix", "--unsafe-fixes", file.toString()).expect(0);
    }

    String setting(String key) throws Exception {
        return Utils.loadProps(file.toString()).getProperty(key);
    }

    Consumer<String, String> subscribe() throws Exception {
        var consumer = new KafkaConsumer<String, String>(Utils.loadProps(file.toString()));
        consumer.subscribe(List.of(name), new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}

            @Override
            public void onPartitionsLost(Collection<TopicPartition> partitions) {
                lostMembership = true;
            }
        });
        return consumer;
    }

    /** Takes this long over each new record. A repeat is only counted, which keeps a failing run short. */
    Guide.Handler handler(Duration time) {
        return record -> {
            int value = Integer.parseInt(record.value());
            if (!handled.contains(value)) {
                Rig.work(time);
            }
            handled.add(value);
        };
    }

    /** Repeats one turn of a poll loop until the whole backlog is committed. */
    void drain(java.util.function.Consumer<Consumer<String, String>> turn) throws Exception {
        var partition = new TopicPartition(name, 0);
        try (var consumer = subscribe()) {
            Rig.until(name + " to commit its backlog", () -> {
                try {
                    turn.accept(consumer);
                } catch (CommitFailedException refused) {
                    failedCommits++;
                    return false;
                }
                var committed = consumer.committed(Set.of(partition)).get(partition);
                return committed != null && committed.offset() == backlog;
            });
        }
        System.out.printf("%s: %d records, %d handled, %d duplicates, %d failed commits, %s%n",
                name, backlog, handled.size(), duplicates(), failedCommits,
                        timedOut() ? "poll timeout" : "no poll timeout");
    }

    /** The ordinary loop: poll, handle each record, commit. */
    void drainPlainly(Duration timeForOne) throws Exception {
        drain(consumer -> {
            consumer.poll(Duration.ofSeconds(1)).forEach(handler(timeForOne)::handle);
            consumer.commitSync();
        });
    }

    /** The same, while a second member reads another topic and so keeps the group from ever being empty. */
    void drainInCompany(Duration timeForOne) throws Exception {
        Broker.shared().createTopic(name + "-other", 1);
        try (var other = new KafkaConsumer<String, String>(Utils.loadProps(file.toString()))) {
            other.subscribe(List.of(name + "-other"));
            Rig.until("a second member to join " + name,
                    () -> other.poll(Duration.ofSeconds(1)).isEmpty() && !other.assignment().isEmpty());
            var draining = new FutureTask<Void>(() -> {
                drainPlainly(timeForOne);
                return null;
            });
            new Thread(draining).start();
            while (!draining.isDone()) {
                other.poll(Duration.ofMillis(200));
            }
            draining.get();
        }
    }

    long duplicates() {
        return handled.size() - handled.stream().distinct().count();
    }

    List<Integer> eachOnce() {
        return IntStream.range(0, backlog).boxed().toList();
    }

    boolean timedOut() throws Exception {
        return logged("poll timeout has expired");
    }

    /** Waits for a log line about this group. */
    void awaitLog(String text) throws Exception {
        Rig.until("the log to say of " + name + ": " + text, () -> logged(text));
    }

    private boolean logged(String text) throws Exception {
        return Broker.logged(name + "]", text) || Broker.logged(name + " ", text);
    }
}
