package dev.ghostline.processor.model;

import dev.ghostline.annotation.Condition;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @Replicated} property.
 *
 * @param member its field or getter
 * @param setter null unless it is pushed
 * @param value how its value is sent; of a collection, the elements or a map's values
 */
public record PropertyModel(
    String name,
    int declarationOrder,
    PropertyModel.Kind kind,
    Element member,
    @Nullable ExecutableElement setter,
    WireType value,
    PropertyModel.@Nullable Elements elements,
    Condition condition,
    @Nullable ExecutableElement visibleTo,
    @Nullable ExecutableElement onRep) {

  /** Named as in {@code Property.Kind}. */
  public enum Kind {
    FIELD,
    IN_PLACE,
    PUSHED,
    COLLECTION;

    /** Whether a new value replaces the old one, as opposed to changing it. */
    public boolean isAssigned() {
      return this == FIELD || this == PUSHED;
    }
  }

  /** What a {@code NetList}, {@code NetSet} or {@code NetMap} adds. */
  public record Elements(String collection, @Nullable WireType keys, int maxLength) {}

  public boolean isPrivate() {
    return Mirrors.is(member, Modifier.PRIVATE);
  }

  public TypeMirror type() {
    return Mirrors.typeOf(member);
  }
}
