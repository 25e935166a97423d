package dev.ghostline.gameplay.prediction;

import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Scalar;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.Collections;
import java.util.function.Consumer;

/** A packed state as a property. The slots that a game does not use never change, and are free. */
final class Snapshot {
  static final int MOST_VALUES = 64;

  final long[] slots = new long[MOST_VALUES];
  private final long[] arriving = new long[MOST_VALUES];
  private final Consumer<long[]> check;

  /**
   * @param check throws for slots that are no state. It runs as they are read, so that they fail as
   *     a malformed packet does, and not later in a hook.
   */
  Snapshot(Consumer<long[]> check) {
    this.check = check;
  }

  static final class Wire implements InPlaceMarshaler<Snapshot> {
    @Override
    public Signature signature() {
      return Signature.of(
          Primitive.LONG,
          Collections.nCopies(MOST_VALUES - 1, Primitive.LONG).toArray(new Scalar[0]));
    }

    @Override
    public void write(Snapshot value, ValueWriter out) {
      for (long slot : value.slots) {
        out.writeLong(slot);
      }
    }

    @Override
    public Snapshot read(ValueReader in) {
      Snapshot value = new Snapshot(slots -> {});
      readInto(value, in);
      return value;
    }

    @Override
    public void readInto(Snapshot target, ValueReader in) {
      for (int i = 0; i < MOST_VALUES; i++) {
        target.arriving[i] = in.readLong();
      }
      target.check.accept(target.arriving);
      System.arraycopy(target.arriving, 0, target.slots, 0, MOST_VALUES);
    }
  }
}
