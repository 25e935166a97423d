package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.MalformedException;
import org.jspecify.annotations.Nullable;

/** The id of an actor or component, with 0 for null. */
final class ReferenceCodec<T> extends Codec<T> {
  private final Class<T> type;
  private final String name;
  private final boolean nullable;

  ReferenceCodec(Class<T> type, String name, boolean nullable) {
    this.type = type;
    this.name = name;
    this.nullable = nullable;
  }

  Codec<T> orNull() {
    return new ReferenceCodec<>(type, name, true);
  }

  boolean isNullable() {
    return nullable;
  }

  /** Whether a value that was read as null stands for an actor that this side lacks. */
  static boolean isUnresolved(Codec<?> codec, @Nullable Object value) {
    return value == null && codec instanceof ReferenceCodec<?> reference && !reference.isNullable();
  }

  @Override
  void writeValue(T value, WireWriter out) {
    out.putReference((NetObject) value);
  }

  /**
   * A server may pass on null for any reference, since it is what a client that lacks the actor
   * reads.
   */
  @Override
  void writeNull(WireWriter out) {
    if (!nullable && out.rules.fromClient()) {
      super.writeNull(out);
    }
    out.putReference(null);
  }

  @Override
  public @Nullable T read(WireReader in) {
    NetObject target = in.takeReference(nullable);
    if (target == null || type.isInstance(target)) {
      return type.cast(target);
    }
    // The level of another build may have another class under the same name.
    MalformedException.check(
        in.rules.fromOtherBuild(), "a reference names an object of another class");
    return null;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Reference(name, nullable);
  }
}
