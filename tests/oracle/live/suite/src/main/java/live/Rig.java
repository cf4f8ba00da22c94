package live;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Folders, ports and waiting. */
final class Rig {
    static final Path HOME = Path.of(System.getProperty("live.home"));
    static final Path WORK = Path.of(System.getProperty("live.work"));
    static final String LOOPBACK = "127.0.0.1";
    /** Generous, since only a failing run waits it out. */
    static final Duration PATIENCE = Duration.ofMinutes(3);

    private Rig() {}

    static Path folder(String name) throws IOException {
        return Files.createDirectories(WORK.resolve(name));
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            return socket.getLocalPort();
        }
    }

    /** Asks until the answer is not null. */
    static <T> T await(String what, Callable<T> probe) throws Exception {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (System.nanoTime() - end < 0) {
            T answer = probe.call();
            if (answer != null) {
                return answer;
            }
            Thread.sleep(200);
        }
        throw new AssertionError("gave up waiting for " + what);
    }

    static void until(String what, Callable<Boolean> condition) throws Exception {
        await(what, () -> condition.call() ? what : null);
    }

    /** Stands for a handler's work, and so throws no checked exception. */
    static void work(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        while (System.nanoTime() - end < 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }
}
