package dev.ghostline.archive.internal.replay.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.Sequence;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Level;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.RpcMethod;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes down a frame. It runs within the tick, so it only copies, and allocates once a frame. */
@SuppressWarnings("EnumOrdinal") // A tape never leaves this process.
final class TapeWriter implements StateVisitor {
  /** A world that changes by more than this in a tick ends its recording, and not its server. */
  static final int MOST_BYTES = 64 << 20;

  private final BitWriter out = new BitWriter();
  private final Map<NetType<?>, Integer> numbers = new HashMap<>();
  private boolean overflowed;

  TapeWriter(TypeTable types) {
    types.sets().forEach(set -> set.forEach(type -> numbers.put(type, numbers.size())));
  }

  boolean isEmpty() {
    return out.bitLength() == 0;
  }

  /** Ends the frame; null if that was too large. */
  @Nullable Tape cut(long micros, long tickMicros) {
    Tape tape = overflowed ? null : new Tape(micros, tickMicros, out.toByteArray());
    if (out.byteLength() < out.array().length / 8) {
      out.clearAndShrink();
    }
    out.clear();
    return tape;
  }

  private void begin(Tape.Entry entry, long id) {
    makeRoom(0);
    out.writeWord(entry.ordinal(), Byte.SIZE);
    out.writeVar(id);
  }

  /** Returns false, having thrown the frame away, if that would be too large. */
  private boolean makeRoom(int bytes) {
    if (out.byteLength() + (long) bytes > MOST_BYTES) {
      overflowed = true;
      out.clear();
      return false;
    }
    return true;
  }

  private void writeBytes(byte[] bytes, int from, int length) {
    if (makeRoom(length)) {
      out.writeBytes(bytes, from, length);
    }
  }

  private void writeText(String text) {
    out.writeSized(text.getBytes(UTF_8));
  }

  @Override
  public void onSlots(Part part, Field field, long[] slots, int from, int stride) {
    begin(Tape.Entry.SLOTS, part.id());
    out.writeVar(field.index());
    for (int i = 0, at = from; i < field.slots(); i++, at += stride) {
      out.writeVar(Bits.zigzag(slots[at]));
    }
  }

  @Override
  public void onBytes(Part part, Field field, byte[] bytes, int bits) {
    begin(Tape.Entry.BYTES, part.id());
    out.writeVar(field.index());
    writeValue(bytes, bits);
  }

  private void writeValue(byte[] bytes, int bits) {
    out.writeVar(bits);
    writeBytes(bytes, 0, Bits.bytes(bits));
  }

  @Override
  public void onElements(Part part, Field field, Sequence<Element> elements) {
    begin(Tape.Entry.ELEMENTS, part.id());
    out.writeVar(field.index());
    out.writeVar(elements.size());
    for (int i = 0; i < elements.size(); i++) {
      writeValue(elements.get(i).bytes, elements.get(i).bits);
    }
  }

  @Override
  public void onEdits(Part part, Field field, List<ElementEdit> edits) {
    begin(Tape.Entry.EDITS, part.id());
    out.writeVar(field.index());
    out.writeVar(edits.size());
    for (int i = 0; i < edits.size(); i++) {
      Element element = edits.get(i).element();
      out.writeVar(edits.get(i).kind().ordinal());
      out.writeVar(edits.get(i).index());
      if (element != null) {
        writeValue(element.bytes, element.bits);
      }
    }
  }

  @Override
  public void onHidden(Part part, Field field) {
    begin(Tape.Entry.HIDDEN, part.id());
    out.writeVar(field.index());
  }

  /** None of its values is known until it is shown. */
  void addPart(Part part) {
    begin(Tape.Entry.PART, part.id());
    out.writeVar(requireNonNull(numbers.get(part.type())));
    out.writeVar(part.entity().id());
    out.writeVar(part.isDefault() ? part.ordinal() + 1 : 0);
  }

  void setStanding(Entity entity) {
    begin(Tape.Entry.STANDING, entity.id());
    out.writeVar(entity.ownerId());
    out.writeVar(idOf(entity.owningPlayer()));
    out.writeVar(entity.isAutonomous() ? 1 : 0);
  }

  static long idOf(@Nullable Player player) {
    return player == null ? 0 : player.controller().id();
  }

  /** Dates the values that follow in this frame. */
  void setValuesTime(long micros) {
    begin(Tape.Entry.VALUES_TIME, Math.max(0, micros));
  }

  /** {@code only} has the players who may hear it, or is null for all. */
  void call(
      Part target,
      RpcMethod method,
      long micros,
      BitReader arguments,
      @Nullable LongArrayList only) {
    begin(Tape.Entry.CALL, target.id());
    out.writeVar(requireNonNull(numbers.get(target.type())));
    out.writeVar(method.id());
    out.writeVar(micros);
    out.writeVar(idOf(target.entity().owningPlayer()));
    out.writeVar(method.skipsOwner() ? 1 : 0);
    out.writeVar(only == null ? 0 : only.size() + 1);
    for (int i = 0; only != null && i < only.size(); i++) {
      out.writeVar(only.getLong(i));
    }
    int length = arguments.remaining() / Byte.SIZE;
    out.writeVar(length);
    if (makeRoom(length)) {
      while (arguments.remaining() >= Byte.SIZE) {
        int width = Math.min(Bits.WORD_BITS, arguments.remaining() & -Byte.SIZE);
        out.write(arguments.read(width), width);
      }
    }
  }

  void end(long id, Ending ending) {
    begin(Tape.Entry.END, id);
    out.writeVar(ending.ordinal());
  }

  void setLevel(Level level) {
    begin(Tape.Entry.LEVEL, level.epoch);
    writeText(level.name);
  }

  void setFollowed(long player) {
    begin(Tape.Entry.FOLLOWED, player);
  }

  void mark(String name) {
    begin(Tape.Entry.MARK, 0);
    writeText(name);
  }

  /** The part's mask for a player who has it; 0 once they do not. */
  void setSight(Part part, Player player, long mask) {
    begin(Tape.Entry.SIGHT, part.id());
    out.writeVar(idOf(player));
    out.writeVar(mask);
  }

  /** A restricted actor admits nobody at first. */
  void setRestricted(Entity entity, boolean restricted) {
    begin(Tape.Entry.RESTRICTED, entity.id());
    out.writeVar(restricted ? 1 : 0);
  }

  void setAdmitted(Entity entity, long player, boolean admitted) {
    begin(Tape.Entry.ADMITTED, entity.id());
    out.writeVar(player);
    out.writeVar(admitted ? 1 : 0);
  }
}
