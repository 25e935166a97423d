package dev.ghostline.gameplay.internal;

import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;

/** Three integers as one property. They share a width on the wire, and are free while they rest. */
public final class Triple {
  final long[] values = new long[3];
  boolean wasRead;

  /** For the stubs. */
  public static final class Wire implements InPlaceMarshaler<Triple> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.LONG, Primitive.LONG, Primitive.LONG);
    }

    @Override
    public void write(Triple triple, ValueWriter out) {
      for (long value : triple.values) {
        out.writeLong(value);
      }
    }

    @Override
    public Triple read(ValueReader in) {
      Triple triple = new Triple();
      readInto(triple, in);
      return triple;
    }

    @Override
    public void readInto(Triple target, ValueReader in) {
      target.wasRead = true;
      for (int i = 0; i < target.values.length; i++) {
        target.values[i] = in.readLong();
      }
    }
  }
}
