package dev.ghostline.gameplay.wire;

import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3i;
import org.joml.Vector4f;

/**
 * The marshalers that the processor uses for JOML's types where a game names no other. Any thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class JomlMarshalers {
  private JomlMarshalers() {}

  private abstract static class Mutable<T> implements InPlaceMarshaler<T> {
    private final Supplier<T> constructor;
    private final Signature signature;

    Mutable(Supplier<T> constructor, Signature signature) {
      this.constructor = constructor;
      this.signature = signature;
    }

    @Override
    public final Signature signature() {
      return signature;
    }

    @Override
    public final T read(ValueReader in) {
      T value = constructor.get();
      readInto(value, in);
      return value;
    }
  }

  /** Two floats. */
  public static final class OfVector2f extends Mutable<Vector2f> {
    /** For generated code. */
    public OfVector2f() {
      super(Vector2f::new, Signature.of(Primitive.FLOAT, Primitive.FLOAT));
    }

    @Override
    public void write(Vector2f value, ValueWriter out) {
      out.writeFloat(value.x);
      out.writeFloat(value.y);
    }

    @Override
    public void readInto(Vector2f target, ValueReader in) {
      target.set(in.readFloat(), in.readFloat());
    }
  }

  /** Three floats. */
  public static final class OfVector3f extends Mutable<Vector3f> {
    /** For generated code. */
    public OfVector3f() {
      super(Vector3f::new, Signature.of(Primitive.FLOAT, Primitive.FLOAT, Primitive.FLOAT));
    }

    @Override
    public void write(Vector3f value, ValueWriter out) {
      out.writeFloat(value.x);
      out.writeFloat(value.y);
      out.writeFloat(value.z);
    }

    @Override
    public void readInto(Vector3f target, ValueReader in) {
      target.set(in.readFloat(), in.readFloat(), in.readFloat());
    }
  }

  /** Four floats. */
  public static final class OfVector4f extends Mutable<Vector4f> {
    /** For generated code. */
    public OfVector4f() {
      super(
          Vector4f::new,
          Signature.of(Primitive.FLOAT, Primitive.FLOAT, Primitive.FLOAT, Primitive.FLOAT));
    }

    @Override
    public void write(Vector4f value, ValueWriter out) {
      out.writeFloat(value.x);
      out.writeFloat(value.y);
      out.writeFloat(value.z);
      out.writeFloat(value.w);
    }

    @Override
    public void readInto(Vector4f target, ValueReader in) {
      target.set(in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat());
    }
  }

  /** Three doubles. */
  public static final class OfVector3d extends Mutable<Vector3d> {
    /** For generated code. */
    public OfVector3d() {
      super(Vector3d::new, Signature.of(Primitive.DOUBLE, Primitive.DOUBLE, Primitive.DOUBLE));
    }

    @Override
    public void write(Vector3d value, ValueWriter out) {
      out.writeDouble(value.x);
      out.writeDouble(value.y);
      out.writeDouble(value.z);
    }

    @Override
    public void readInto(Vector3d target, ValueReader in) {
      target.set(in.readDouble(), in.readDouble(), in.readDouble());
    }
  }

  /** Three ints. */
  public static final class OfVector3i extends Mutable<Vector3i> {
    /** For generated code. */
    public OfVector3i() {
      super(Vector3i::new, Signature.of(Primitive.INT, Primitive.INT, Primitive.INT));
    }

    @Override
    public void write(Vector3i value, ValueWriter out) {
      out.writeInt(value.x);
      out.writeInt(value.y);
      out.writeInt(value.z);
    }

    @Override
    public void readInto(Vector3i target, ValueReader in) {
      target.set(in.readInt(), in.readInt(), in.readInt());
    }
  }

  /**
   * A rotation in 35 bits: which component is the largest, and the three others. It arrives as a
   * unit quaternion; one of no length, or not finite, arrives as the identity.
   */
  public static final class OfQuaternionf extends Mutable<Quaternionf> {
    private static final Quantizer LARGEST = Quantizer.of(0, 3, 1);

    /** No component but the largest can exceed the root of a half. */
    private static final Quantizer SMALL = Quantizer.of(-0.7072, 0.7072, 0.0007);

    /** For generated code. */
    public OfQuaternionf() {
      super(Quaternionf::new, Signature.of(LARGEST, SMALL, SMALL, SMALL));
    }

    @Override
    public void write(Quaternionf value, ValueWriter out) {
      if (out.isSave()) {
        for (int i = 0; i < 4; i++) {
          out.writeFloat(component(value, i));
        }
        return;
      }
      double length = Math.sqrt(value.lengthSquared());
      boolean isRotation = length > 0 && Double.isFinite(length);
      int largest = 3;
      for (int i = 0; i < 3 && isRotation; i++) {
        if (Math.abs(component(value, i)) > Math.abs(component(value, largest))) {
          largest = i;
        }
      }
      // q and -q are one rotation, so the largest is sent as if it were positive.
      double scale = isRotation ? Math.signum(component(value, largest)) / length : Double.NaN;
      out.writeQuantized(largest, LARGEST);
      for (int i = 0; i < 4; i++) {
        if (i != largest) {
          out.writeQuantized(component(value, i) * scale, SMALL); // NaN arrives as zero.
        }
      }
    }

    private static float component(Quaternionf value, int index) {
      return switch (index) {
        case 0 -> value.x;
        case 1 -> value.y;
        case 2 -> value.z;
        default -> value.w;
      };
    }

    @Override
    public void readInto(Quaternionf target, ValueReader in) {
      if (in.isSave()) {
        target.set(in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat());
        return;
      }
      int largest = (int) in.readQuantized(LARGEST);
      float a = (float) in.readQuantized(SMALL);
      float b = (float) in.readQuantized(SMALL);
      float c = (float) in.readQuantized(SMALL);
      float rest = (float) Math.sqrt(Math.max(0, 1 - a * a - b * b - c * c));
      switch (largest) {
        case 0 -> target.set(rest, a, b, c);
        case 1 -> target.set(a, rest, b, c);
        case 2 -> target.set(a, b, rest, c);
        default -> target.set(a, b, c, rest);
      }
      if (rest == 0) {
        target.normalize(); // A hostile peer's three may be too long by themselves.
      }
    }
  }
}
