package dev.ghostline.examples.blaster;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "blaster",
    description = "An arena shooter on Ghostline.",
    subcommands = {
      MenuCommand.class,
      HostCommand.class,
      JoinCommand.class,
      ServerCommand.class,
      BotsCommand.class,
      ReplayCommand.class
    })
public final class Blaster {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this text.")
  boolean help;

  private Blaster() {}

  static CommandLine commandLine() {
    CommandLine line = new CommandLine(new Blaster());
    line.setExecutionExceptionHandler(
        (error, command, parsed) -> {
          command
              .getErr()
              .println("blaster: " + (error.getMessage() == null ? error : error.getMessage()));
          return 1;
        });
    return line;
  }

  /** Takes a command; {@code --help} lists them. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args.length == 0 ? new String[] {"menu"} : args));
  }
}
