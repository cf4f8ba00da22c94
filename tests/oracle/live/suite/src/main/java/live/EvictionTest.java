package live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Does the broker do what our budget findings say that it will? */
final class EvictionTest {
    private static final int BACKLOG = 70;
    private static final Duration RECORD_TIME = Duration.ofMillis(500);
    private static final String EXCEEDED = """
            # kafka-config: p99=500ms
            max.poll.records=70
            max.poll.interval.ms=20000
            """;

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void anExceededBudgetLosesMembershipAndGetsDuplicates(String protocol) throws Exception {
        var trial = new Trial("exceeded-" + protocol, BACKLOG, EXCEEDED + "group.protocol=" + protocol + "\n");
        assertEquals(List.of("poll-budget-exceeded"), trial.check(1));
        assertEvicted(trial);
        trial.awaitLog(protocol.equals("classic") ? "explicit `LeaveGroup` request" : "left the consumer group");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void afterOurFixEachRecordIsHandledOnce(String protocol) throws Exception {
        var trial = new Trial("fixed-" + protocol, BACKLOG, EXCEEDED + "group.protocol=" + protocol + "\n");
        trial.fix();
        assertEquals("20", trial.setting("max.poll.records"));
        assertEquals(List.of(), trial.check(0));
        trial.drainInCompany(RECORD_TIME);
        assertFalse(trial.lostMembership);
        assertEquals(trial.eachOnce(), trial.handled);
    }

    @Test
    void aLongerSessionDoesNotHelp() throws Exception {
        var trial = new Trial("long-session", BACKLOG, EXCEEDED + "session.timeout.ms=600000\n");
        assertEquals(List.of("poll-budget-exceeded", "timeouts-conflated"), trial.check(1).stream().sorted().toList());
        assertEvicted(trial);
    }

    @Test
    void underTheNewProtocolAnEmptyGroupAcceptsTheLateCommit() throws Exception {
        var trial = new Trial("alone", BACKLOG, EXCEEDED + "group.protocol=consumer\n");
        trial.drainPlainly(RECORD_TIME);
        assertTrue(trial.timedOut());
        assertEquals(trial.eachOnce(), trial.handled);
    }

    @Test
    @Tag("slow")
    void anIntervalOver300SecondsIsHonoured() throws Exception {
        var trial = new Trial("long-interval", 330, """
                max.poll.records=330
                max.poll.interval.ms=400000
                """);
        try (var consumer = trial.subscribe()) {
            var batch = Rig.await("a batch", () -> {
                var records = consumer.poll(Duration.ofSeconds(1));
                return records.isEmpty() ? null : records;
            });
            assertEquals(330, batch.count());
            long start = System.nanoTime();
            batch.forEach(trial.handler(Duration.ofSeconds(1))::handle);
            consumer.commitSync();
            System.out.printf("long-interval: committed %d s after the poll%n",
                    Duration.ofNanos(System.nanoTime() - start).toSeconds());
            assertTrue(consumer.poll(Duration.ofSeconds(5)).isEmpty());
            assertFalse(trial.lostMembership);
            assertFalse(trial.timedOut());
        }
    }

    private static void assertEvicted(Trial trial) throws Exception {
        trial.drainInCompany(RECORD_TIME);
        assertTrue(trial.lostMembership);
        assertEquals(1, trial.failedCommits);
        assertEquals(BACKLOG, trial.duplicates());
        assertTrue(trial.timedOut());
    }
}
