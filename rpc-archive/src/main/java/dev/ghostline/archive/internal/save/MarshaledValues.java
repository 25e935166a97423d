package dev.ghostline.archive.internal.save;

import dev.ghostline.internal.description.ValueType;
import java.util.AbstractList;
import java.util.List;

/** What a marshaler wrote, with the signature that it had then. */
final class MarshaledValues extends AbstractList<Object> {
  final ValueType.Marshaled type;
  private final List<Object> tokens;

  MarshaledValues(ValueType.Marshaled type, List<Object> tokens) {
    this.type = type;
    this.tokens = tokens;
  }

  @Override
  public Object get(int index) {
    return tokens.get(index);
  }

  @Override
  public int size() {
    return tokens.size();
  }
}
