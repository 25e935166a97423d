package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which record of a sealed interface follows, and then that record. */
final class SealedCodec<T> extends Codec<T> {
  private final List<Class<?>> records;
  private final List<String> names;
  private final List<Codec<?>> codecs;

  SealedCodec(List<Class<?>> records, List<String> names, List<Codec<?>> codecs) {
    this.records = records;
    this.names = names;
    this.codecs = codecs;
  }

  @Override
  void writeValue(T value, WireWriter out) {
    for (int choice = 0; choice < records.size(); choice++) {
      if (records.get(choice).isInstance(value)) {
        out.putBits(choice, Bits.choiceWidth(records.size()));
        codecs.get(choice).writeObject(value, out);
        return;
      }
    }
    throw new IllegalArgumentException(
        value.getClass().getName()
            + " joined its sealed interface after the class that sends it was compiled");
  }

  @Override
  @SuppressWarnings("unchecked") // The processor lists only subtypes of T.
  public @Nullable T read(WireReader in) {
    return (T) codecs.get(in.readChoice(codecs.size())).read(in);
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Sealed(shape.membersOf(names, codecs));
  }
}
