package dev.ghostline.internal.schema;

import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.Versions;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.net.SchemaMismatch;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a server tells a client whose build it turns away. The client works out what differs.
 *
 * <pre>
 * MANIFEST = sized message | sized version | var count | sized name of a mod ...
 *            | var count | (sized name of a class, hash:64) ...
 * </pre>
 *
 * @param lackingMods the required ones that the client did not name
 * @param classHashes empty if the game's classes are accepted
 */
public record Manifest(
    String message, String version, List<String> lackingMods, Map<String, Long> classHashes) {
  public static final int MOST_MESSAGE_BYTES = 300;

  private static final int MOST_NAME_BYTES = 1024;
  private static final int MOST_NAMED = 5;

  public BitWriter write(BitWriter out) {
    writeText(out, message);
    writeText(out, version);
    out.writeVar(lackingMods.size());
    lackingMods.forEach(mod -> writeText(out, mod));
    out.writeVar(classHashes.size());
    classHashes.forEach(
        (name, hash) -> {
          writeText(out, name);
          out.write(hash, Long.SIZE);
        });
    return out;
  }

  public static Manifest read(BitReader in) {
    String message = readText(in);
    String version = readText(in);
    List<String> mods = new ArrayList<>();
    for (int left = in.readVar(Description.MOST_MODS); left > 0; left--) {
      mods.add(readText(in));
    }
    Map<String, Long> classes = new TreeMap<>();
    for (int left = in.readVar(Integer.MAX_VALUE); left > 0; left--) {
      classes.put(readText(in), in.read(Long.SIZE));
    }
    return new Manifest(message, version, mods, classes);
  }

  private static void writeText(BitWriter out, String text) {
    out.writeSized(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String readText(BitReader in) {
    return new String(in.readSized(MOST_NAME_BYTES), StandardCharsets.UTF_8);
  }

  /** The same without its lists, for a client whose limit on a message they exceed. */
  public Manifest shortened() {
    return new Manifest(message, version, List.of(), Map.of());
  }

  public SchemaMismatch compareWith(TypeTable own) {
    List<String> differences = new ArrayList<>();
    for (String mod : lackingMods) {
      differences.add(
          own.description().setOf(mod) == null
              ? "the server requires the mod " + mod
              : "the server requires another version of the mod " + mod);
    }
    if (!classHashes.isEmpty()) {
      addClasses(new TreeMap<>(own.classHashes()), differences);
    }
    boolean isForModsAlone = classHashes.isEmpty() && !lackingMods.isEmpty();
    if (differences.isEmpty()) {
      differences.add("the server's list of what differs is over the limit on a message");
    }
    int order = isForModsAlone ? 0 : Versions.compare(own.description().version(), version);
    return new SchemaMismatch(
        message,
        order < 0
            ? SchemaMismatch.Outdated.CLIENT
            : order > 0 ? SchemaMismatch.Outdated.SERVER : SchemaMismatch.Outdated.UNKNOWN,
        version,
        differences);
  }

  private void addClasses(Map<String, Long> ours, List<String> differences) {
    classHashes.forEach(
        (name, theirs) -> {
          Long own = ours.remove(name);
          if (own == null) {
            differences.add(name + " is in the server's schema only");
          } else if (!own.equals(theirs)) {
            differences.add(name + " differs between server and client");
          }
        });
    ours.keySet().forEach(name -> differences.add(name + " is in the client's schema only"));
  }

  /** All of a mismatch in one text, for the reason of the disconnect. */
  public static String summarize(SchemaMismatch mismatch, String ownVersion) {
    List<String> differences = mismatch.differences();
    int named = Math.min(differences.size(), MOST_NAMED);
    String versions =
        ": the server has version "
            + mismatch.serverVersion()
            + ", and the client "
            + ownVersion
            + ". ";
    return (mismatch.message().isEmpty() ? "" : mismatch.message() + " ")
        + switch (mismatch.outdated()) {
          case CLIENT -> "The client must update" + versions;
          case SERVER -> "The server must update" + versions;
          case UNKNOWN -> "";
        }
        + String.join("; ", differences.subList(0, named))
        + (differences.size() > named ? "; and " + (differences.size() - named) + " more" : "");
  }
}
