package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.platform.Backports;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A property that both builds have. A conversion is of its value, of one element, or of a map's key
 * and value; it is null where the encoding is the same.
 */
public record PropertyMapping(
    int presentIndex, @Nullable Conversion toOlder, @Nullable Conversion toPresent) {

  static PropertyMapping of(
      PropertyDescription older, PropertyDescription present, int presentIndex, String path) {
    checkCollection(older, present, path);
    return Bridge.areSame(older.parts(), present.parts())
        ? new PropertyMapping(presentIndex, null, null)
        : new PropertyMapping(
            presentIndex,
            convert(new Converter(/* toOlder= */ true), present.parts(), older.parts(), path),
            convert(new Converter(/* toOlder= */ false), older.parts(), present.parts(), path));
  }

  static void checkCollection(PropertyDescription older, PropertyDescription present, String path) {
    if (!older.collection().equals(present.collection())) {
      throw new UnbridgeableException(
          path, "has changed its type from " + kindOf(older) + " to " + kindOf(present));
    }
  }

  private static String kindOf(PropertyDescription property) {
    return property.collection().isEmpty()
        ? DescriptionWriter.brief(property.parts().get(0))
        : property.collection();
  }

  static Conversion convert(
      Converter converter, List<ValueType> from, List<ValueType> to, String path) {
    return Conversion.inTurn(
        IntStream.range(0, from.size())
            .mapToObj(i -> converter.between(from.get(i), to.get(i), path))
            .collect(Backports.toList()));
  }
}
