package dev.ghostline.internal.keep;

import dev.ghostline.internal.io.BitWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor as it was kept, with its components.
 *
 * <pre>
 * record = var flags | name: if placed | origin: if dated | owner | settings | part... | 0
 * </pre>
 *
 * @param origin for a placed actor that has not been loaded since an earlier save, that save. Its
 *     deadlines are still by that one's clock.
 * @param parts the actor first
 */
public record ActorRecord(
    int flags,
    @Nullable String placedName,
    @Nullable Origin origin,
    @Nullable Target owner,
    KeptSettings settings,
    List<PartRecord> parts) {
  /** How deep records and collections may nest in a value: as deep as any that replicates. */
  public static final int MOST_NESTING = 256;

  /** The most bytes of one actor. */
  public static final int MOST_BYTES = 16 << 20;

  /**
   * The most components of one actor, so that one record cannot fill a heap before it is counted.
   */
  static final int MOST_PARTS = 100_000;

  static final int PLACED = 1;
  public static final int LOCAL = 2;
  public static final int POSSESSED = 4;
  public static final int AUTONOMOUS = 8;
  public static final int ENDS_WITH_OWNER = 16;
  public static final int CONTROLLER = 32;
  static final int DATED = 64;

  public boolean is(int flag) {
    return (flags & flag) != 0;
  }

  public PartRecord root() {
    return parts.get(0);
  }

  public ActorRecord withParts(List<PartRecord> others) {
    return new ActorRecord(flags, placedName, origin, owner, settings, others);
  }

  ActorRecord withOrigin(@Nullable Origin save) {
    return new ActorRecord(flags, placedName, save, owner, settings, parts);
  }

  ActorRecord withoutOwner() {
    return new ActorRecord(flags, placedName, origin, null, settings, parts);
  }

  static void writeHead(
      BitWriter out,
      int flags,
      @Nullable String placedName,
      @Nullable Origin origin,
      @Nullable Target owner) {
    out.writeVar(flags | (placedName == null ? 0 : PLACED) | (origin == null ? 0 : DATED));
    if (placedName != null) {
      Tokens.writeText(out, placedName);
    }
    if (origin != null) {
      origin.write(out);
    }
    Target.write(out, owner);
  }
}
