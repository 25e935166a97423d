package dev.ghostline.archive.internal.replay.record;

import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.Sequence;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the taps on a server and on a client share: the tape, and the end of a recording. */
public abstract class Tap implements StateVisitor {
  /** Marks an actor that carries replays to a client, and so must be in none itself. */
  public interface Unrecorded {}

  final Scene scene;
  final TapeWriter tape;
  private final Tape.Deck deck;
  private boolean stopped;

  Tap(Scene scene, Tape.Deck deck) {
    this.scene = scene;
    this.deck = deck;
    tape = new TapeWriter(scene.types());
  }

  /** Takes down the world as it is, and from then on its changes. */
  public abstract void start();

  /** Whether a part's values belong on the tape at this moment. */
  abstract boolean takes(Part part);

  /** The server's time for a frame that ends now. */
  abstract long frameMicros();

  /** Comes before a frame that ends anywhere but at the end of a tick. */
  abstract void beforeEarlyCut();

  abstract void detach();

  /** The name goes with the frame that ends next. */
  public final void mark(String name) {
    tape.mark(name);
  }

  /** Hands on what is left, and records no more. */
  public final void stop() {
    if (!stopped && !tape.isEmpty()) {
      cutEarly();
    }
    end(null);
  }

  /** Records no more. The cause is null if the recording is whole. */
  public final void end(@Nullable Throwable cause) {
    if (!stopped) {
      stopped = true;
      detach();
      deck.onEnd(cause);
    }
  }

  public final boolean isStopped() {
    return stopped;
  }

  final void cutEarly() {
    beforeEarlyCut();
    cut();
  }

  final void cut() {
    Tape frame = tape.cut(frameMicros(), scene.serverTickNs / Nanos.MICROSECOND);
    if (frame == null) {
      end(new Refusal("has a frame of more than " + TapeWriter.MOST_BYTES + " bytes"));
    } else if (!stopped) {
      deck.accept(frame);
    }
  }

  /** Takes down the level, and the placed actors that are gone from it. */
  final void writeLevel() {
    tape.setLevel(scene.itinerary().level());
    scene.placements().goneIds().forEach((long id) -> tape.end(id, Ending.DESTROYED));
  }

  @Override
  public final void onSlots(Part part, Field field, long[] slots, int from, int stride) {
    if (takes(part)) {
      tape.onSlots(part, field, slots, from, stride);
    }
  }

  @Override
  public final void onBytes(Part part, Field field, byte[] bytes, int bits) {
    if (takes(part)) {
      tape.onBytes(part, field, bytes, bits);
    }
  }

  @Override
  public final void onElements(Part part, Field field, Sequence<Element> elements) {
    if (takes(part)) {
      tape.onElements(part, field, elements);
    }
  }

  @Override
  public final void onEdits(Part part, Field field, List<ElementEdit> edits) {
    if (takes(part)) {
      tape.onEdits(part, field, edits);
    }
  }

  @Override
  public final void onHidden(Part part, Field field) {
    if (takes(part)) {
      tape.onHidden(part, field);
    }
  }
}
