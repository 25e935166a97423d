package dev.ghostline.processor;

import com.palantir.javapoet.ClassName;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/**
 * Whether a value may be null.
 *
 * @param certain an annotation that the processor can see says so
 * @param places where in records an annotation would say so. Before JDK 22 the compiler hides the
 *     type annotations of compiled classes, so all records are asked at run time, and one from a
 *     jar is sent just as one from source.
 */
record Nullness(boolean certain, Set<Nullness.Place> places) {
  static final Nullness NEVER = new Nullness(false, Set.of());
  static final Nullness CERTAIN = new Nullness(true, Set.of());

  /** A type within a record component's, as {@code Codecs.nullableIfDeclared} takes it. */
  record Place(ClassName owner, String component, List<Integer> path) {
    Place into(int step) {
      return new Place(owner, component, Stream.concat(path.stream(), Stream.of(step)).toList());
    }
  }

  /** What the annotations of a declaration, or of a type outside any record, say. */
  static Nullness of(AnnotatedConstruct annotated) {
    return nullableAnnotations(annotated).findAny().isPresent() ? CERTAIN : NEVER;
  }

  /** What the annotations of a type within a record say. */
  static Nullness at(Place place, TypeMirror type) {
    boolean goneAtRunTime =
        nullableAnnotations(type)
            .map(annotation -> annotation.getAnnotation(Retention.class))
            .anyMatch(kept -> kept == null || kept.value() != RetentionPolicy.RUNTIME);
    return new Nullness(goneAtRunTime, Set.of(place));
  }

  private static Stream<Element> nullableAnnotations(AnnotatedConstruct annotated) {
    return annotated.getAnnotationMirrors().stream()
        .map(annotation -> annotation.getAnnotationType().asElement())
        .filter(annotation -> annotation.getSimpleName().contentEquals("Nullable"));
  }

  Nullness or(Nullness other) {
    Set<Place> all = new LinkedHashSet<>(places);
    all.addAll(other.places);
    return new Nullness(certain || other.certain, all);
  }

  WireType applyTo(WireType type) {
    if (type.name().isPrimitive()) {
      return type;
    }
    if (certain) {
      return new WireType.OrNull(type);
    }
    WireType wrapped = type;
    for (Place place : places) {
      wrapped = new WireType.OrNullIfDeclared(wrapped, place);
    }
    return wrapped;
  }
}
