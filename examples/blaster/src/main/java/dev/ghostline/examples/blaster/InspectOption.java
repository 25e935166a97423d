package dev.ghostline.examples.blaster;

import dev.ghostline.NetServer;
import dev.ghostline.inspector.Inspector;
import java.io.PrintWriter;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Whether a server shows its traffic on a web page. */
final class InspectOption {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--inspect",
      arity = "0..1",
      fallbackValue = "7780",
      paramLabel = "PORT",
      description =
          "Serves the inspector's page on loopback; 0 takes a free port. Default:"
              + " ${FALLBACK-VALUE}.")
  @Nullable Integer port;

  /** Starts the page and prints its address. It lasts as long as the process. */
  void start(NetServer server) {
    if (port == null) {
      return;
    }
    Bounds.check(command, "--inspect", port, 0, 65_535);
    Inspector inspector = Inspector.attach(server, player -> player.admittedWith(String.class));
    URI page = inspector.serve(port);
    PrintWriter out = command.commandLine().getOut();
    out.println("The inspector is at " + page);
    out.flush();
  }
}
