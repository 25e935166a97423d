package dev.ghostline.examples.fleet;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "fleet",
    description = "A lobby service, its servers and their players.",
    subcommands = {DemoCommand.class, LobbyCommand.class, ServerCommand.class, PlayCommand.class})
public final class Fleet {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this text.")
  boolean help;

  private Fleet() {}

  static CommandLine commandLine() {
    return new CommandLine(new Fleet())
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              command.getErr().println(error.getMessage() == null ? error : error.getMessage());
              return 1;
            });
  }

  /** Takes a command; {@code --help} lists them. */
  public static void main(String[] args) {
    // Otherwise the JDK's HTTP server holds each answer back for about 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    int status = commandLine().execute(args);
    // After SIGTERM, exit would block this thread, which the drain waits for.
    if (status != 0) {
      System.exit(status);
    }
  }
}
