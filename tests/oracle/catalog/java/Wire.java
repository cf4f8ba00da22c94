import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Rows to and from the generator: cells are URL-encoded and separated by tabs. */
final class Wire {
    static final String NULL = "(none)";
    static final String REFUSED = "(refused)";

    private Wire() {}

    static List<String[]> read() {
        return new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().map(Wire::cells).toList();
    }

    private static String[] cells(String line) {
        return Arrays.stream(line.split("\t", -1)).map(cell -> URLDecoder.decode(cell, UTF_8)).toArray(String[]::new);
    }

    static void write(Object... cells) {
        System.out.println(Arrays.stream(cells)
                .map(cell -> URLEncoder.encode(text(cell), UTF_8))
                .collect(Collectors.joining("\t")));
    }

    /** A value as a configuration file would spell it. */
    static String text(Object value) {
        if (value instanceof java.util.Collection<?> items) {
            return items.stream().map(Wire::text).collect(Collectors.joining(","));
        }
        if (value instanceof Class<?> type) {
            return type.getName();
        }
        return value == null ? NULL : value.toString();
    }
}
