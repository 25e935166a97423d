package dev.ghostline.examples.raft;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "raft",
    description = "A crew on a raft, on Ghostline.",
    subcommands = {HostCommand.class, JoinCommand.class, BotsCommand.class})
public final class RaftGame {
  static final int DEFAULT_PORT = 7778;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this text.")
  boolean help;

  private RaftGame() {}

  static CommandLine commandLine() {
    return new CommandLine(new RaftGame())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              command
                  .getErr()
                  .println("raft: " + (error.getMessage() == null ? error : error.getMessage()));
              return 1;
            });
  }

  /** Takes a command; {@code --help} lists them. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }
}
