package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.UpdateHeader;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Dialect;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The head of an ANCHOR message: all but its overlay. */
@SuppressWarnings("deprecation") // NetType is deprecated for games.
record Anchor(
    Standing standing,
    long tick,
    long micros,
    boolean first,
    int rowNumber,
    long versionTick,
    List<Integer> removedSerials,
    List<Listed> parts) {

  /** The row of an anchor that was frozen in the middle of a tick. */
  static final int NO_ROW = -1;

  static final int NO_ORDINAL = -1;

  /**
   * A part that is new, or whose mask has changed; only a new one has a type. A default component
   * has an ordinal if the server is of another build, and otherwise {@link #NO_ORDINAL}.
   */
  record Listed(
      int serial,
      @Nullable NetType<?> type,
      boolean packed,
      boolean isDefault,
      int ordinal,
      long id,
      long mask) {
    /** Whether it is this one among the default components of its class. */
    boolean names(Part component) {
      return ordinal == NO_ORDINAL ? component.serial() == serial : component.ordinal() == ordinal;
    }
  }

  static Anchor read(BitReader in, long actorId, Scene scene, Dialect dialect) {
    Standing standing = Standing.read(in);
    long tick = in.readCounter();
    long micros = in.readCounter();
    boolean first = in.readBit();
    int rowNumber = in.readBit() ? in.readSmall(Integer.MAX_VALUE) : NO_ROW;
    long versionTick = rowNumber == NO_ROW ? tick : UpdateHeader.readTickUpTo(tick, in);
    MalformedException.check(actorId != 0 && tick > 0, "an anchor has no id or no tick");
    List<Integer> removed = new ArrayList<>(0);
    while (in.readBit()) {
      removed.add(in.readSmall(Integer.MAX_VALUE));
    }
    List<Listed> parts = new ArrayList<>(0);
    for (int last = -1; in.readBit(); last = parts.get(parts.size() - 1).serial()) {
      parts.add(readPart(in, last, actorId, scene, dialect));
    }
    MalformedException.check(
        !first || (!parts.isEmpty() && parts.get(0).serial() == 0 && parts.get(0).packed()),
        "a spawn does not start with its actor");
    return new Anchor(standing, tick, micros, first, rowNumber, versionTick, removed, parts);
  }

  private static Listed readPart(
      BitReader in, int lastSerial, long actorId, Scene scene, Dialect dialect) {
    int serial = in.readSmall(Integer.MAX_VALUE);
    MalformedException.check(serial > lastSerial, "an anchor's parts are out of order");
    if (!in.readBit()) {
      return new Listed(serial, null, false, false, NO_ORDINAL, 0, readMask(in));
    }
    NetType<?> type = dialect.readClass(in);
    MalformedException.check(
        type.isSpawnable() && scene.hooks().isActor(type) == (serial == 0),
        "an anchor names a class that cannot be there");
    boolean packed = in.readBit();
    boolean isDefault = serial > 0 && in.readBit();
    int ordinal = isDefault && dialect.isAdapted() ? in.readSmall(Integer.MAX_VALUE) : NO_ORDINAL;
    long id = serial == 0 ? actorId : in.readVar();
    MalformedException.check(
        serial == 0 || (id != 0 && id != actorId), "a component has no id of its own");
    return new Listed(serial, type, packed, isDefault, ordinal, id, readMask(in));
  }

  private static long readMask(BitReader in) {
    return (in.readVar() << 1 | Audiences.EVERYONE) & ~Audiences.INITIAL;
  }

  boolean changesParts() {
    return !removedSerials.isEmpty() || !parts.isEmpty();
  }
}
