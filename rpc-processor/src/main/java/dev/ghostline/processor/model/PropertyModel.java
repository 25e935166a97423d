package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @Replicated} property, or a member that is only {@code @Saved}.
 *
 * @param member its field or getter
 * @param setter null for a field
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

  public boolean isOnlySaved() {
    return !Mirrors.has(member, Replicated.class);
  }

  public boolean isSaved() {
    Saved saved = member.getAnnotation(Saved.class);
    return saved == null || saved.value();
  }

  /** Which of its class's type variables its type is, or -1. */
  public int typeArgument() {
    return type() instanceof TypeVariable variable
        ? Mirrors.ownerOf(member).getTypeParameters().indexOf(variable.asElement())
        : -1;
  }

  public boolean isPrivate() {
    return Mirrors.is(member, Modifier.PRIVATE);
  }

  public TypeMirror type() {
    return Mirrors.typeOf(member);
  }

  /** Its type as the stubs name it. */
  public TypeName accessedType() {
    return typeArgument() < 0 ? TypeName.get(type()) : ClassName.OBJECT;
  }
}
