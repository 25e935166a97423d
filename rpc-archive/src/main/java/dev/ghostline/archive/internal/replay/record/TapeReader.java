package dev.ghostline.archive.internal.replay.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.Ending;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Plays tapes into a {@link ReplayState}. */
public final class TapeReader {
  private static final List<Tape.Entry> ENTRIES = List.of(Tape.Entry.values());
  private static final List<EntryStore.Change> EDITS = List.of(EntryStore.Change.values());
  private static final List<Ending> ENDINGS = List.of(Ending.values());

  public final ReplayState state;

  /** Those of the last tape. */
  public final List<String> marks = new ArrayList<>();

  private final BitReader in = new BitReader();
  private boolean withCalls;

  public TapeReader(ReplayState state) {
    this.state = state;
  }

  /** Leaves the state in that tape's frame. */
  public void read(Tape tape) {
    read(tape, true);
  }

  /** Takes the state past a tape that nobody is to see. */
  public void skip(Tape tape) {
    read(tape, false);
    state.endFrame();
  }

  private void read(Tape tape, boolean keepsCalls) {
    withCalls = keepsCalls;
    marks.clear();
    state.beginFrame(tape.micros());
    state.tickMicros = tape.tickMicros();
    in.wrap(tape.bytes(), 0, tape.bytes().length);
    while (in.remaining() > 0) {
      read(ENTRIES.get(in.readInt(Byte.SIZE)), in.readVar());
    }
  }

  private void read(Tape.Entry entry, long id) {
    switch (entry) {
      case SLOTS, BYTES, ELEMENTS, EDITS -> readValue(entry, partOf(id), readInt());
      case HIDDEN -> partOf(id).hide(readInt());
      case PART -> readPart(id);
      case STANDING -> readStanding(partOf(id).actor);
      case VALUES_TIME -> state.valuesMicros = Math.min(id, state.micros);
      case CALL -> readCall(id);
      case END -> state.end(id, ENDINGS.get(readInt()));
      case LEVEL -> state.travel(id, readText());
      case FOLLOWED -> state.followed = id;
      case MARK -> marks.add(readText());
      case SIGHT -> readSight(partOf(id));
      case RESTRICTED -> touch(id).admitted = readFlag() ? new LongOpenHashSet(2) : null;
      case ADMITTED -> readAdmitted(requireNonNull(touch(id).admitted));
    }
  }

  private PartRecord partOf(long id) {
    return requireNonNull(state.part(id));
  }

  private ActorRecord touch(long id) {
    ActorRecord actor = partOf(id).actor;
    state.touch(actor);
    return actor;
  }

  private int readInt() {
    return (int) in.readVar();
  }

  private boolean readFlag() {
    return in.readVar() != 0;
  }

  private String readText() {
    return new String(in.readSized(Integer.MAX_VALUE), UTF_8);
  }

  private Element readElement() {
    int bits = readInt();
    return new Element(in.readBytes(Bits.bytes(bits)), bits);
  }

  private void readValue(Tape.Entry entry, PartRecord part, int property) {
    part.show(property);
    if (entry == Tape.Entry.SLOTS) {
      for (int slot = part.layout.firstSlot(property);
          slot < part.layout.firstSlot(property + 1);
          slot++) {
        part.setSlot(slot, Bits.unzigzag(in.readVar()));
      }
    } else if (entry == Tape.Entry.BYTES) {
      part.setBytes(property, readElement());
    } else if (entry == Tape.Entry.ELEMENTS) {
      part.setElements(property, Stream.generate(this::readElement).limit(readInt()).toList());
    } else {
      for (int left = readInt(); left > 0; left--) {
        EntryStore.Change kind = EDITS.get(readInt());
        part.edit(
            property, kind, readInt(), kind == EntryStore.Change.REMOVED ? null : readElement());
      }
    }
  }

  private void readPart(long id) {
    ClassLayout layout = state.catalog.read(in);
    long actorId = in.readVar();
    int place = readInt();
    if (id == actorId) {
      state.addActor(id, layout);
    } else {
      state.add(partOf(actorId).actor, id, layout, place > 0, Math.max(0, place - 1));
    }
  }

  private void readStanding(ActorRecord actor) {
    state.setStanding(actor, in.readVar(), in.readVar());
    actor.isAutonomous = readFlag();
    state.touch(actor);
  }

  private void readCall(long target) {
    ClassLayout type = state.catalog.read(in);
    int number = readInt();
    long micros = in.readVar();
    long owner = in.readVar();
    boolean skipsOwner = readFlag();
    int count = readInt() - 1;
    LongOpenHashSet only = count < 0 || !withCalls ? null : new LongOpenHashSet(count);
    for (int i = 0; i < count; i++) {
      long player = in.readVar();
      if (only != null) {
        only.add(player);
      }
    }
    int length = readInt();
    if (withCalls) {
      Happening.Hearers hearers = new Happening.Hearers(owner, skipsOwner, only);
      state.call(new Happening.Call(target, type, number, micros, in.readBytes(length), hearers));
    } else {
      in.skip(length * Byte.SIZE);
    }
  }

  private void readSight(PartRecord part) {
    long player = in.readVar();
    long mask = in.readVar();
    Long2LongOpenHashMap sights = part.sights == null ? new Long2LongOpenHashMap(2) : part.sights;
    part.sights = sights;
    if (mask == 0) {
      sights.remove(player);
    } else {
      sights.put(player, mask);
    }
    state.touch(part.actor);
  }

  private void readAdmitted(LongOpenHashSet admitted) {
    long player = in.readVar();
    if (readFlag()) {
      admitted.add(player);
    } else {
      admitted.remove(player);
    }
  }
}
