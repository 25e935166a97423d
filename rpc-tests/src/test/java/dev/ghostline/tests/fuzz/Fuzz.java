package dev.ghostline.tests.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Jazzer's way in. The system property {@code fuzz.target} names the target. */
public final class Fuzz {
  static final Map<String, Supplier<FuzzTarget>> TARGETS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("handshake", HandshakeTarget::new),
              Map.entry("server", () -> new PacketTarget(new CoreScript(), true)),
              Map.entry("client", () -> new PacketTarget(new CoreScript(), false)),
              Map.entry("gameplay-server", () -> new PacketTarget(new GameplayScript(), true)),
              Map.entry("gameplay-client", () -> new PacketTarget(new GameplayScript(), false)),
              Map.entry("ride-server", () -> new PacketTarget(new RideScript(), true)),
              Map.entry("ride-client", () -> new PacketTarget(new RideScript(), false)),
              Map.entry("stun", StunTarget::new),
              Map.entry("decoder", DecoderTarget::new),
              Map.entry("description", DescriptionTarget::new),
              Map.entry("builds", BuildsTarget::new),
              Map.entry("save", SaveTarget::new),
              Map.entry("replay", ReplayTarget::new)));

  private static FuzzTarget target;

  private Fuzz() {}

  public static void fuzzerInitialize() {
    String name = System.getProperty("fuzz.target", "");
    if (!TARGETS.containsKey(name)) {
      throw new IllegalArgumentException("The targets are " + TARGETS.keySet());
    }
    target = TARGETS.get(name).get();
  }

  public static void fuzzerTestOneInput(byte[] input) {
    target.run(input);
  }

  /** Writes the target's seeds into a directory. */
  public static void main(String[] args) throws IOException {
    fuzzerInitialize();
    Path corpus = Files.createDirectories(Path.of(args[0]));
    List<byte[]> seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
  }
}
