package dev.ghostline.examples.raft;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Refuses a number on the command line that is out of its range. */
final class Bounds {
  private Bounds() {}

  static void check(CommandSpec command, String option, Number value, int least, int most) {
    if (!(value.doubleValue() >= least && value.doubleValue() <= most)) {
      throw new ParameterException(
          command.commandLine(), option + " must be " + least + " to " + most + ", not " + value);
    }
  }
}
