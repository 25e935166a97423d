package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.hosting.BlasterServer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Refuses a number on the command line that is out of its range. */
final class Bounds {
  private Bounds() {}

  static void check(CommandSpec command, String option, double value, int least, int most) {
    if (!(value >= least && value <= most)) {
      String given = value == (long) value ? Long.toString((long) value) : Double.toString(value);
      throw new ParameterException(
          command.commandLine(), option + " must be " + least + " to " + most + ", not " + given);
    }
  }

  static String name(CommandSpec command, String name) {
    if (!BlasterServer.isName(name)) {
      throw new ParameterException(command.commandLine(), "--name: " + BlasterServer.NAME_RULE);
    }
    return name;
  }
}
