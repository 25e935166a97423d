package dev.ghostline.archive.internal.replay.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.Itinerary;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link FrameEncoder} wrote into a {@link ReplayState}, and believes none of it. */
final class FrameDecoder {
  final BitReader records = new BitReader();
  final BitReader numbers = new BitReader();
  final ReplayState state;

  /** By class, the bytes that its records have taken before compression. */
  final long[] bytesByClass;

  /** The time of the frame that is to be read, or that was. */
  long micros;

  private final MemoryBudget memory;
  private final Long2ObjectOpenHashMap<Trend> trends = new Long2ObjectOpenHashMap<>();
  private long gapMicros;
  private long lastId;

  FrameDecoder(Catalog catalog, MemoryBudget memory, long startMicros) {
    this.memory = memory;
    state = new ReplayState(catalog, memory);
    bytesByClass = new long[catalog.classes.size()];
    micros = startMicros;
  }

  /** Comes after a keyframe, read or not. */
  void resetTrends() {
    gapMicros = 0;
    trends.values().forEach(Trend::reset);
  }

  /** Reads the time of the next frame, which can be no later than its block's. */
  void readTime(long latestMicros) {
    gapMicros += Bits.unzigzag(numbers.readVar());
    MalformedException.check(
        gapMicros >= 0 && gapMicros <= latestMicros - micros, "a frame's time is out of order");
    micros += gapMicros;
  }

  void readFrame() {
    state.beginFrame(micros);
    lastId = 0;
    for (int before = remainingBits(), op;
        (op = records.readVar(Op.VIEW)) != Op.END_OF_FRAME;
        before = remainingBits()) {
      MalformedException.check(
          state.happenings.isEmpty() || op == Op.CALL || op == Op.END, "a frame is out of order");
      ClassLayout about = read(op);
      if (about != null) {
        bytesByClass[about.number] += (before - remainingBits()) / Byte.SIZE;
      }
    }
  }

  private int remainingBits() {
    return records.remaining() + numbers.remaining();
  }

  /** Returns the class that the record was about, if any. */
  private @Nullable ClassLayout read(int op) {
    return switch (op) {
      case Op.VALUES -> readValues(readPart());
      case Op.ACTOR -> readFirstValues(state.addActor(readId(), state.catalog.read(records)));
      case Op.COMPONENT -> readComponent();
      case Op.STANDING -> readStanding(readPart());
      case Op.KNOWN -> readKnown(readPart());
      case Op.CALL -> readCall();
      case Op.END -> readEnd();
      default -> {
        readNote(op);
        yield null;
      }
    };
  }

  private void readNote(int op) {
    if (op == Op.AGE) {
      state.valuesMicros = Math.max(0, micros - records.readCounter());
    } else if (op == Op.LEVEL) {
      state.travel(
          records.readCounter(), new String(records.readSized(Itinerary.MOST_NAME_BYTES), UTF_8));
    } else if (op == Op.TICK) {
      state.tickMicros = records.readVar(Integer.MAX_VALUE);
    } else {
      state.followed = records.readVar();
      state.viewLagMicros = records.readVar(Integer.MAX_VALUE);
    }
  }

  private long readId() {
    lastId += Bits.unzigzag(records.readVar());
    return lastId;
  }

  private PartRecord readPart() {
    PartRecord part = state.part(readId());
    MalformedException.check(part != null, "a record is about nothing that is there");
    return requireNonNull(part);
  }

  private ClassLayout readComponent() {
    long id = readId();
    ClassLayout layout = state.catalog.read(records);
    ActorRecord actor = state.actor(id - Bits.unzigzag(records.readVar()));
    MalformedException.check(actor != null, "a component has no actor");
    int place = records.readVar(Integer.MAX_VALUE);
    return readFirstValues(
        state.add(requireNonNull(actor), id, layout, place > 0, Math.max(0, place - 1)));
  }

  private ClassLayout readFirstValues(PartRecord part) {
    for (int property = 0; property < part.layout.propertyCount(); property++) {
      part.show(property);
    }
    Trend trend = new Trend(part.layout);
    trends.put(part.id, trend);
    readValues(part);
    trend.reset();
    return part.layout;
  }

  private ClassLayout readStanding(PartRecord part) {
    state.setStanding(part.actor, records.readVar(), records.readVar());
    return part.layout;
  }

  private ClassLayout readKnown(PartRecord part) {
    int count = part.layout.propertyCount();
    for (int property = readFlip(-1, count); property >= 0; property = readFlip(property, count)) {
      if (part.known.get(property)) {
        part.hide(property);
      } else {
        part.show(property);
      }
    }
    return part.layout;
  }

  /** The next place of a list, or -1 at its end. */
  private int readFlip(int last, int count) {
    int distance = records.readVar(count - 1 - last);
    return distance == 0 ? -1 : last + distance;
  }

  private ClassLayout readValues(PartRecord part) {
    ClassLayout layout = part.layout;
    Trend trend = trends.get(part.id);
    int slotCount = layout.widths.length;
    int count = slotCount + layout.variable.length;
    for (int item = readFlip(-1, count); item >= 0; item = readFlip(item, count)) {
      trend.moving.flip(item);
      if (item < slotCount) {
        trend.steps[item] = 0;
      }
    }
    for (int item = trend.moving.nextSetBit(0);
        item >= 0;
        item = trend.moving.nextSetBit(item + 1)) {
      if (item < slotCount) {
        int width = layout.widths[item];
        trend.steps[item] = Trend.wrap(trend.steps[item] + Bits.unzigzag(numbers.readVar()), width);
        long value = part.slots[item] + trend.steps[item];
        part.setSlot(item, width == ValueType.VARYING ? value : value & Bits.mask(width));
      } else if (layout.storageOf(layout.variable[item - slotCount]) == ClassLayout.Storage.BYTES) {
        readSplices(part, layout.variable[item - slotCount]);
      } else {
        readEdits(part, layout.variable[item - slotCount]);
      }
    }
    return layout;
  }

  private void readSplices(PartRecord part, int property) {
    byte[] before = part.bytesOf(property).bytes;
    int bits = records.readVar(Integer.MAX_VALUE - Byte.SIZE);
    memory.checkRoom(Bits.bytes(bits));
    MalformedException.check(
        Bits.bytes(bits) - before.length <= records.remaining() / Byte.SIZE,
        "the data ends too early");
    byte[] after = new byte[Bits.bytes(bits)];
    int from = 0;
    int to = 0;
    for (int left = records.readVar(records.remaining()); left > 0; left--) {
      int kept = records.readVar(Math.min(before.length - from, after.length - to));
      System.arraycopy(before, from, after, to, kept);
      from += kept + records.readVar(before.length - from - kept);
      int added = records.readVar(after.length - to - kept);
      records.readBytes(after, to + kept, added);
      to += kept + added;
    }
    MalformedException.check(
        before.length - from == after.length - to, "a value does not have its stated length");
    System.arraycopy(before, from, after, to, after.length - to);
    part.setBytes(property, new Element(after, bits));
  }

  private void readEdits(PartRecord part, int property) {
    long next = 0;
    for (int left = records.readVar(records.remaining()); left > 0; left--) {
      EntryStore.Change kind = Op.EDITS.get(records.readVar(Op.EDITS.size() - 1));
      long index = next + Bits.unzigzag(records.readVar());
      Element element = null;
      if (kind != EntryStore.Change.REMOVED) {
        int bits = records.readVar(records.remaining());
        element = new Element(records.readBytes(Bits.bytes(bits)), bits);
      }
      part.edit(property, kind, index, element);
      next = index + (element == null ? 0 : 1);
    }
  }

  private ClassLayout readCall() {
    long target = readId();
    ClassLayout type = state.catalog.read(records);
    int number = records.readVar(type.description.calls().size() - 1);
    CallDescription call = type.description.calls().get(number);
    long callMicros = micros - (call.hasContext() ? Bits.unzigzag(records.readVar()) : 0);
    MalformedException.check(
        call.reachesClients() && callMicros >>> 53 == 0, "a call cannot have been made");
    byte[] arguments = records.readSized(Integer.MAX_VALUE);
    state.call(
        new Happening.Call(target, type, number, callMicros, arguments, Happening.Hearers.ALL));
    return type;
  }

  private @Nullable ClassLayout readEnd() {
    long id = readId();
    PartRecord part = state.part(id);
    state.end(id, Op.ENDINGS.get(records.readVar(Op.ENDINGS.size() - 1)));
    trends.remove(id);
    for (int i = 1; part != null && part.layout.isActor && i < part.actor.parts.size(); i++) {
      trends.remove(part.actor.parts.get(i).id);
    }
    return part == null ? null : part.layout;
  }
}
