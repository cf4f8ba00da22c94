package oracle;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** Answers one JSON request for each line of standard input with one line of standard output. */
interface Probe {
  /**
   * @param folder the case, which is also the application's working directory
   * @param files the files to read, or for Boot the roots of the class path
   * @param roles the clients to build, or for the binder the bindings
   */
  record Request(String folder, List<String> files, List<String> roles, List<String> profiles) {
    /** Reads a file as Kafka's own tools do. */
    Map<String, String> load(int index) throws IOException {
      return Utils.propsToStringMap(Utils.loadProps(Path.of(folder, files.get(index)).toString()));
    }
  }

  /** What stopped the application, and at which of its steps. */
  record Refusal(String stage, String message) {
    static Refusal of(String stage, Throwable thrown) {
      StringBuilder message = new StringBuilder();
      for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
        message.append(cause).append('\n');
      }
      return new Refusal(stage, message.toString().strip());
    }
  }

  /**
   * @param given what the client's constructor is handed, before code adds anything
   * @param values every setting as Kafka then understands it, defaults included
   */
  record Client(String role, String name, Map<String, String> given, Map<String, String> values, Refusal refusal) {
    Client named(String newName) {
      return new Client(role, newName, given, values, refusal);
    }
  }

  record Outcome(Refusal refusal, List<Client> clients) {
    static Outcome refused(String stage, Throwable thrown) {
      return new Outcome(Refusal.of(stage, thrown), List.of());
    }
  }

  Object answer(Request request) throws IOException;

  static void serve(Probe probe) throws IOException {
    Gson json = new GsonBuilder().serializeNulls().create();
    PrintStream answers = System.out;
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    // Clients leave threads behind, which would keep the process alive after the last answer or a crash.
    Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {
      thrown.printStackTrace();
      System.exit(1);
    });
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String answer = json.toJson(probe.answer(json.fromJson(line, Request.class)));
      answers.write((answer + '\n').getBytes(StandardCharsets.UTF_8));
      answers.flush();
    }
    System.exit(0);
  }
}
