package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns codecs into the types that they encode. One thread at a time.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class Shape {
  /** The width of an integer that is sent in as many bits as its value needs. */
  public static final int VARYING = ValueType.VARYING;

  private final List<Codec<?>> open = new ArrayList<>();

  Shape() {}

  static ValueType of(Codec<?> codec) {
    return new Shape().typeOf(codec);
  }

  ValueType typeOf(Codec<?> codec) {
    if (open.contains(codec)) {
      return new ValueType.Recursion(open.size() - open.indexOf(codec));
    }
    open.add(codec);
    ValueType type = codec.describe(this);
    open.remove(open.size() - 1);
    return type;
  }

  List<ValueType.Member> membersOf(List<String> names, List<Codec<?>> codecs) {
    List<ValueType.Member> members = new ArrayList<>();
    for (int i = 0; i < codecs.size(); i++) {
      members.add(
          codecs.get(i) instanceof DefaultedCodec<?> defaulted
              ? new ValueType.Member(names.get(i), typeOf(defaulted.codec), defaulted.text)
              : new ValueType.Member(names.get(i), typeOf(codecs.get(i)), null));
    }
    return List.copyOf(members);
  }
}
