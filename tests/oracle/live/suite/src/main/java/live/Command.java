package live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program that has run to its end. */
record Command(int status, String output, String errors) {
    static Command tool(Path folder, String input, String... arguments) throws Exception {
        return run(System.getenv("KAFKA_CONFIG_LSP"), folder, input, arguments);
    }

    static Command promtool(Path folder, String... arguments) throws Exception {
        return run(System.getProperty("live.promtool"), folder, "", arguments);
    }

    /** Its standard output, provided that it ended with this status. */
    String expect(int expected) {
        assertEquals(expected, status, output + errors);
        return output;
    }

    private static Command run(String program, Path folder, String input, String... arguments) throws Exception {
        Path streams = Files.createTempDirectory(Rig.folder("commands"), "");
        Process process = new ProcessBuilder(Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectInput(Files.writeString(streams.resolve("input"), input).toFile())
                .redirectOutput(streams.resolve("output").toFile())
                .redirectError(streams.resolve("errors").toFile())
                .start();
        if (!process.waitFor(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw new AssertionError(program + " did not end");
        }
        return new Command(process.exitValue(),
                Files.readString(streams.resolve("output")), Files.readString(streams.resolve("errors")));
    }
}
