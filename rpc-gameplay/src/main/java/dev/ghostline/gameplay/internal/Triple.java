package dev.ghostline.gameplay.internal;

import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;

/** Three integers as one property. They share a width on the wire, and are free while they rest. */
public final class Triple {
  long first;
  long second;
  long third;
  boolean wasRead;

  long get(int index) {
    return index == 0 ? first : index == 1 ? second : third;
  }

  void set(int index, long value) {
    switch (index) {
      case 0 -> first = value;
      case 1 -> second = value;
      default -> third = value;
    }
  }

  /** For the stubs. */
  public static final class Wire implements InPlaceMarshaler<Triple> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.LONG, Primitive.LONG, Primitive.LONG);
    }

    @Override
    public void write(Triple triple, ValueWriter out) {
      out.writeLong(triple.first);
      out.writeLong(triple.second);
      out.writeLong(triple.third);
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
      target.first = in.readLong();
      target.second = in.readLong();
      target.third = in.readLong();
    }
  }
}
