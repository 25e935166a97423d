package dev.ghostline.internal.state.model;

import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.PropertyMapping;
import org.jspecify.annotations.Nullable;

/** A class as an older build has it, and how each of the present fields gets there. */
public final class OlderLayout {
  public final ClassMapping mapping;
  public final PartLayout layout;

  /** Both by the index of the present field. */
  private final @Nullable Field[] fields;

  private final @Nullable Conversion[] conversions;

  OlderLayout(PartLayout present, ClassMapping mapping) {
    this.mapping = mapping;
    layout = PartLayout.of(present, mapping);
    fields = new Field[present.fields.length];
    conversions = new Conversion[fields.length];
    for (Field field : layout.fields) {
      fields[field.index()] = field;
    }
    for (int i = 0; i < mapping.older.properties().size(); i++) {
      PropertyMapping property = mapping.ofOlderProperty(i);
      if (property != null) {
        conversions[property.presentIndex()] = property.toOlder();
      }
    }
  }

  /** Null if the older build lacks it. */
  public @Nullable Field fieldOf(Field present) {
    return fields[present.index()];
  }

  /** Null if the encoding is the same. It takes either build's field. */
  public @Nullable Conversion conversionOf(Field field) {
    return conversions[field.index()];
  }
}
