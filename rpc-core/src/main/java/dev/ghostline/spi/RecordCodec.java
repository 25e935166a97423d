package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.List;

/**
 * The base of a record's generated codec. Its constructor takes no other codec, so that the codecs
 * of a recursive type can name each other. Any thread.
 *
 * @param <T> the record
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public abstract class RecordCodec<T> extends Codec<T> {
  private final List<String> componentNames;

  /** Takes the names of the components, in the order of their declaration. */
  protected RecordCodec(String... componentNames) {
    this.componentNames = List.of(componentNames);
  }

  /** The codecs of the components, in order. A primitive is described by that of its box. */
  protected abstract List<Codec<?>> components();

  /** Writes the components in order. */
  protected abstract void writeComponents(T value, WireWriter out);

  /** Reads the components in order, and constructs the record. */
  protected abstract T readComponents(WireReader in);

  @Override
  final void writeValue(T value, WireWriter out) {
    out.enter();
    if (componentNames.isEmpty()) {
      out.writeBoolean(false);
    }
    writeComponents(value, out);
    out.exit();
  }

  @Override
  public final T read(WireReader in) {
    in.enter();
    if (componentNames.isEmpty()) {
      in.takeBits(1);
    }
    T value = readComponents(in);
    in.exit();
    return value;
  }

  @Override
  final ValueType describe(Shape shape) {
    return new ValueType.Struct(shape.membersOf(componentNames, components()));
  }
}
