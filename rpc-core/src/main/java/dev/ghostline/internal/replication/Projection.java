package dev.ghostline.internal.replication;

import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of a layout that one visibility mask shows. Nothing else ever reaches the codec. */
final class Projection {
  final Layout layout;

  /** Tells it from the other projections of its layout. */
  final long serial;

  final long mask;
  final Field[] fields;
  final int[] slots;
  final Field[] blobs;

  Projection(Layout layout, long mask, Predicate<Field> shown) {
    this.layout = layout;
    serial = layout.projectionsMade++;
    this.mask = mask;
    fields = Stream.of(layout.fields).filter(shown).toArray(Field[]::new);
    slots =
        Stream.of(fields)
            .flatMapToInt(field -> IntStream.range(field.at(), field.at() + field.slots()))
            .toArray();
    blobs = Stream.of(fields).filter(Field::isBlob).toArray(Field[]::new);
  }
}
