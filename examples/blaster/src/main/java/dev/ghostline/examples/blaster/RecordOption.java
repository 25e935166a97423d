package dev.ghostline.examples.blaster;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether a server records its game. */
final class RecordOption {
  @Option(
      names = "--record",
      paramLabel = "FILE",
      description = "Records the game, with every player's ammo. The replay command plays it.")
  @Nullable Path file;
}
