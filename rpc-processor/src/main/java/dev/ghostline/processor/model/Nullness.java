package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;

/**
 * Whether a value may be null.
 *
 * @param certain it may, wherever it is used
 * @param places the places in records that it has passed through, each of which may allow null.
 *     Even those that do not are kept: two uses of a type share a codec only if their places agree,
 *     and the text of a recursive type in the schema hash ends where a codec first repeats.
 */
public record Nullness(boolean certain, Set<Nullness.Place> places) {
  public static final Nullness NEVER = new Nullness(false, Set.of());
  public static final Nullness CERTAIN = new Nullness(true, Set.of());

  /** A type within a record component's, by its path as in {@link NullMarks}. */
  public record Place(ClassName owner, String component, List<Integer> path, boolean nullable) {}

  /** What the annotations of a declaration say. */
  public static Nullness of(AnnotatedConstruct annotated) {
    return nullableAnnotations(annotated).findAny().isPresent() ? CERTAIN : NEVER;
  }

  public static Stream<Element> nullableAnnotations(AnnotatedConstruct annotated) {
    return annotated.getAnnotationMirrors().stream()
        .map(annotation -> annotation.getAnnotationType().asElement())
        .filter(annotation -> annotation.getSimpleName().contentEquals("Nullable"));
  }

  public Nullness or(Nullness other) {
    Set<Place> all = new LinkedHashSet<>(places);
    all.addAll(other.places);
    return new Nullness(certain || other.certain, all);
  }

  public WireType applyTo(WireType type) {
    if (type.name().isPrimitive()) {
      return type;
    }
    if (certain) {
      return new WireType.OrNull(type);
    }
    WireType wrapped = type;
    for (Place place : places) {
      wrapped = new WireType.AtPlace(wrapped, place);
    }
    return wrapped;
  }
}
