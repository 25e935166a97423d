package dev.ghostline.archive.internal.replay.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.state.codec.ByteDiff;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.Ending;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes what each frame changed in a {@link ReplayState}. The records go to one stream and the
 * slots' residuals to another, since deflate finds repeats in the first and none in the second.
 */
final class FrameEncoder {
  /** A part as a reader has it. */
  private static final class Written extends Trend {
    final long[] slots;
    final Element[] bytes;
    final BitSet known = new BitSet();

    Written(ClassLayout layout) {
      super(layout);
      slots = new long[layout.widths.length];
      bytes = new Element[layout.variable.length];
      Arrays.fill(bytes, PartRecord.EMPTY);
      known.set(0, layout.propertyCount());
    }
  }

  final BitWriter records = new BitWriter();
  final BitWriter numbers = new BitWriter();

  /** The time of the last frame, and how long after the one before it that was. */
  long micros;

  private long gapMicros;

  private final Long2ObjectOpenHashMap<Written> written = new Long2ObjectOpenHashMap<>();
  private final BitSet items = new BitSet();
  private final BitSet flipped = new BitSet();
  private long epoch;
  private long tickMicros;
  private long followed;
  private long viewLagMicros;

  /** Of the present frame. */
  private long lastId;

  private long ageMicros;

  FrameEncoder(long startMicros) {
    micros = startMicros;
  }

  int byteLength() {
    return records.byteLength() + numbers.byteLength();
  }

  /** Time never goes back, so an earlier one counts as the last. */
  void beginFrame(long frameMicros) {
    long gap = Math.max(0, frameMicros - micros);
    numbers.writeVar(Bits.zigzag(gap - gapMicros));
    gapMicros = gap;
    micros += gap;
    lastId = 0;
    ageMicros = 0;
  }

  void endFrame() {
    records.writeVar(Op.END_OF_FRAME);
  }

  /** Comes after a keyframe, at which a reader may start with no trends. */
  void resetTrends() {
    gapMicros = 0;
    written.values().forEach(Trend::reset);
  }

  void writeChanges(ReplayState state) {
    writeNotes(state);
    for (int i = 0; i < state.touched.size(); i++) {
      writeActor(state.touched.get(i));
    }
  }

  /** Writes a world that is between two frames, if this has written nothing yet. */
  void writeWhole(ReplayState state) {
    writeNotes(state);
    state.actors().forEach(this::writeActor);
    state.placedGone.forEach((long id) -> writeEnd(id, Ending.DESTROYED));
  }

  private void writeNotes(ReplayState state) {
    if (state.epoch != epoch) {
      epoch = state.epoch;
      records.writeVar(Op.LEVEL);
      records.writeVar(epoch);
      records.writeSized(state.level.getBytes(UTF_8));
    }
    // A real server's average wavers a little in every tick.
    if (Math.abs(state.tickMicros - tickMicros) > tickMicros / 32) {
      tickMicros = state.tickMicros;
      records.writeVar(Op.TICK);
      records.writeVar(tickMicros);
    }
    if (state.followed != followed || state.viewLagMicros != viewLagMicros) {
      followed = state.followed;
      viewLagMicros = state.viewLagMicros;
      records.writeVar(Op.VIEW);
      records.writeVar(followed);
      records.writeVar(viewLagMicros);
    }
  }

  private void writeActor(ActorRecord actor) {
    boolean isNew = !written.containsKey(actor.id);
    for (int i = 0; i < actor.parts.size(); i++) {
      PartRecord part = actor.parts.get(i);
      Written before = written.get(part.id);
      if (before == null) {
        writeNew(part);
      } else if (!part.changed.isEmpty()) {
        writeValues(part, before, /* isNew= */ false);
      }
    }
    if (isNew ? actor.ownerId != 0 || actor.player != 0 : actor.standingChanged) {
      begin(Op.STANDING, actor.id);
      records.writeVar(actor.ownerId);
      records.writeVar(actor.player);
    }
  }

  private void writeNew(PartRecord part) {
    date(part.actor);
    begin(part.layout.isActor ? Op.ACTOR : Op.COMPONENT, part.id);
    records.writeVar(part.layout.number);
    if (!part.layout.isActor) {
      records.writeVar(Bits.zigzag(part.id - part.actor.id));
      records.writeVar(part.isDefault ? part.ordinal + 1L : 0);
    }
    Written state = new Written(part.layout);
    written.put(part.id, state);
    writeValues(part, state, /* isNew= */ true);
    // Its first values were no steps.
    state.reset();
  }

  private void date(ActorRecord actor) {
    long age = Math.max(0, micros - actor.updateMicros);
    if (age != ageMicros) {
      ageMicros = age;
      records.writeVar(Op.AGE);
      records.writeVar(age);
    }
  }

  private void begin(int op, long id) {
    records.writeVar(op);
    records.writeVar(Bits.zigzag(id - lastId));
    lastId = id;
  }

  private void writeValues(PartRecord part, Written before, boolean isNew) {
    date(part.actor);
    if (!isNew) {
      writeKnown(part, before);
      begin(Op.VALUES, part.id);
    }
    findItems(part, before, isNew);
    writeFlips(before.moving, items);
    int slotCount = part.slots.length;
    for (int slot = 0; slot < slotCount; slot++) {
      int width = part.layout.widths[slot];
      long step = Trend.wrap(part.slots[slot] - before.slots[slot], width);
      if (step != 0) {
        numbers.writeVar(Bits.zigzag(Trend.wrap(step - before.steps[slot], width)));
        before.slots[slot] = part.slots[slot];
      }
      before.steps[slot] = step;
    }
    for (int item = items.nextSetBit(slotCount); item >= 0; item = items.nextSetBit(item + 1)) {
      writeVariable(part, before, item - slotCount, isNew);
    }
    if (isNew) {
      writeKnown(part, before);
    }
  }

  /** A reader empties what it hides, so that takes no values. */
  private void writeKnown(PartRecord part, Written before) {
    if (part.known.equals(before.known)) {
      return;
    }
    begin(Op.KNOWN, part.id);
    writeFlips(before.known, part.known);
    ClassLayout layout = part.layout;
    for (int slot = 0; slot < before.slots.length; slot++) {
      before.slots[slot] = part.known.get(layout.propertyOfSlot[slot]) ? before.slots[slot] : 0;
    }
    for (int i = 0; i < before.bytes.length; i++) {
      before.bytes[i] = part.known.get(layout.variable[i]) ? before.bytes[i] : PartRecord.EMPTY;
    }
  }

  private void findItems(PartRecord part, Written before, boolean isNew) {
    items.clear();
    for (int slot = 0; slot < part.slots.length; slot++) {
      if (part.slots[slot] != before.slots[slot]) {
        items.set(slot);
      }
    }
    for (int i = 0; i < part.layout.variable.length; i++) {
      int property = part.layout.variable[i];
      if (part.known.get(property) && (isNew || part.changed.get(property))) {
        items.set(part.slots.length + i);
      }
    }
  }

  /** Lists the places in which two sets differ, and makes the first like the second. */
  private void writeFlips(BitSet before, BitSet after) {
    flipped.clear();
    flipped.or(before);
    flipped.xor(after);
    for (int last = -1, at; (at = flipped.nextSetBit(last + 1)) >= 0; last = at) {
      records.writeVar(at - last);
    }
    records.writeVar(0);
    before.xor(flipped);
  }

  private void writeVariable(PartRecord part, Written before, int index, boolean isNew) {
    int property = part.layout.variable[index];
    if (part.layout.storageOf(property) == ClassLayout.Storage.BYTES) {
      writeSplices(before.bytes[index], part.bytesOf(property));
      before.bytes[index] = part.bytesOf(property);
    } else if (isNew) {
      List<Element> elements = part.elementsOf(property);
      records.writeVar(elements.size());
      elements.forEach(element -> writeEdit(EntryStore.Change.ADDED, 0, element));
    } else {
      List<ElementEdit> edits = part.collectionOf(property).unseen;
      records.writeVar(edits.size());
      int next = 0;
      for (ElementEdit edit : edits) {
        writeEdit(edit.kind(), edit.index() - next, edit.element());
        next = edit.index() + (edit.element() == null ? 0 : 1);
      }
    }
  }

  private void writeSplices(Element before, Element after) {
    IntArrayList splices = ByteDiff.between(before.bytes, after.bytes);
    records.writeVar(after.bits);
    records.writeVar(splices.size() / 3);
    for (int i = 0, at = 0; i < splices.size(); at += splices.getInt(i + 2), i += 3) {
      at += splices.getInt(i);
      for (int number = i; number < i + 3; number++) {
        records.writeVar(splices.getInt(number));
      }
      records.writeBytes(after.bytes, at, splices.getInt(i + 2));
    }
  }

  private void writeEdit(EntryStore.Change kind, int distance, @Nullable Element element) {
    records.writeVar(Op.EDITS.indexOf(kind));
    records.writeVar(Bits.zigzag(distance));
    if (element != null) {
      records.writeVar(element.bits);
      records.writeBytes(element.bytes, 0, Bits.bytes(element.bits));
    }
  }

  void writeHappenings(ReplayState state, List<Happening> happenings) {
    for (int i = 0; i < happenings.size(); i++) {
      if (happenings.get(i) instanceof Happening.Call call) {
        begin(Op.CALL, call.target());
        records.writeVar(call.type().number);
        records.writeVar(call.number());
        if (call.description().hasContext()) {
          records.writeVar(Bits.zigzag(micros - call.micros()));
        }
        records.writeSized(call.arguments());
      } else if (happenings.get(i) instanceof Happening.End end) {
        writeEnd(end.id(), end.ending());
        written.remove(end.id());
        ActorRecord actor = state.actor(end.id());
        for (int part = 1; actor != null && part < actor.parts.size(); part++) {
          written.remove(actor.parts.get(part).id);
        }
      }
    }
  }

  private void writeEnd(long id, Ending ending) {
    begin(Op.END, id);
    records.writeVar(Op.ENDINGS.indexOf(ending));
  }
}
