package live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the samples of docs/slow-consumers.md on batches that would otherwise overrun. */
final class GuideTest {
    private static final Duration RECORD_TIME = Duration.ofMillis(500);

    @Test
    void commitsInStepsBoundTheReplayButPreventNoTimeout() throws Exception {
        // Commits come at 12 s and 24 s, well to either side of the timeout.
        var trial = new Trial("steps", 48, "max.poll.interval.ms=20000\n");
        trial.drain(consumer -> Guide.processInSteps(consumer, trial.handler(RECORD_TIME), 24));
        assertTrue(trial.lostMembership);
        assertEquals(24, trial.duplicates());
    }

    @Test
    void aDeadlineKeepsMembershipAndSkipsNothing() throws Exception {
        // A long interval, so that its last tenth is enough on a loaded machine.
        var trial = new Trial("deadline", 130, "max.poll.interval.ms=60000\n");
        trial.drain(consumer -> Guide.processUntilDeadline(consumer, trial.handler(RECORD_TIME),
                Duration.ofSeconds(60)));
        assertFalse(trial.lostMembership);
        assertEquals(trial.eachOnce(), trial.handled);
    }

    @Test
    void aWorkerMayOutlastTheInterval() throws Exception {
        var trial = new Trial("worker", 70, "max.poll.records=60\nmax.poll.interval.ms=20000\n");
        trial.drain(consumer ->
                Guide.processOnWorker(consumer, trial.handler(RECORD_TIME), work -> new Thread(work).start(),
                        Rig.PATIENCE));
        assertFalse(trial.lostMembership);
        assertEquals(trial.eachOnce(), trial.handled);
    }

    @Test
    void aBarePollInMidBatchLosesRecords() throws Exception {
        var trial = new Trial("bare-poll", 20, "max.poll.records=10\n");
        trial.drain(consumer -> {
            var batch = consumer.poll(Duration.ofSeconds(1));
            if (!batch.isEmpty()) {
                consumer.poll(Duration.ofSeconds(1));
                batch.forEach(trial.handler(Duration.ZERO)::handle);
                consumer.commitSync();
            }
        });
        assertEquals(trial.eachOnce().subList(0, 10), trial.handled);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aMemberThatVanishesIsLoggedAsASessionExpiry(String protocol) throws Exception {
        boolean classic = protocol.equals("classic");
        // A static member says no goodbye to a classic group, and keeps its place in a new one.
        var trial = new Trial("vanished-" + protocol, 1, "group.instance.id=only\n"
                + (classic ? "session.timeout.ms=20000\n" : "group.protocol=consumer\n"));
        trial.drainPlainly(Duration.ZERO);
        trial.awaitLog(classic ? "has failed, removing it from the group" : "the member session expired");
    }
}
