package oracle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** Points every server list at loopback ports that this process holds and never listens on. */
final class Loopback {
  private static final String HOST = "127.0.0.1";
  private static final int HIGHEST_PORT = 65535;
  private static final List<Socket> HELD = new ArrayList<>();

  private Loopback() {}

  static String address(int index) {
    try {
      while (HELD.size() <= index) {
        Socket socket = new Socket();
        socket.bind(new InetSocketAddress(HOST, 0));
        HELD.add(socket);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return HOST + ":" + HELD.get(index).getLocalPort();
  }

  static void confine(Map<String, Object> config) {
    config.replaceAll((key, value) ->
        key.endsWith("bootstrap.servers") || key.endsWith("bootstrap.controllers") ? confineList(value) : value);
  }

  private static Object confineList(Object servers) {
    if (servers instanceof String text) {
      return String.join(",", confineEach(List.of(text.trim().split("\\s*,\\s*", -1))));
    }
    return servers instanceof List<?> list ? confineEach(list) : servers;
  }

  private static List<String> confineEach(List<?> servers) {
    List<String> confined = new ArrayList<>();
    for (Object server : servers) {
      confined.add(confineServer(String.valueOf(server), confined.size()));
    }
    return confined;
  }

  /** Kafka's own parser decides. What it cannot split names no host, and stays so that it is refused. */
  private static String confineServer(String server, int index) {
    try {
      Integer port = Utils.getPort(server);
      if (port == null || Utils.getHost(server) == null) {
        return server;
      }
      return port > HIGHEST_PORT ? HOST + ":" + port : address(index);
    } catch (NumberFormatException overflow) {
      return HOST + ":" + Long.MAX_VALUE;
    }
  }
}
