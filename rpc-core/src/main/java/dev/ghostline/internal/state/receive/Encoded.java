package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.state.capture.ValueEncoder;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.world.Part;
import java.util.Arrays;

/** A copy of one property's encoding: its slots, or else its bits. */
final class Encoded {
  private static final long[] NO_SLOTS = {};
  private static final byte[] NO_BYTES = {};

  long[] slots = NO_SLOTS;
  byte[] bytes = NO_BYTES;
  int bits;

  /** Takes what the game's object holds now. That may be anything, so this may throw. */
  Encoded take(ValueEncoder encoder, Field field, Part part) {
    if (field.slots() == 0) {
      BitWriter written = encoder.bitsOf(field, part);
      bytes = written.toByteArray();
      bits = written.bitLength();
    } else {
      slots = slots.length < field.slots() ? new long[field.slots()] : slots;
      System.arraycopy(encoder.slotsOf(field, part), 0, slots, 0, field.slots());
    }
    return this;
  }

  boolean sameAs(Encoded other, Field field) {
    for (int i = 0; i < field.slots(); i++) {
      if (slots[i] != other.slots[i]) {
        return false;
      }
    }
    return field.slots() > 0 || (bits == other.bits && Arrays.equals(bytes, other.bytes));
  }
}
