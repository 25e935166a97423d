package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @NetClass} that has passed every check: all that writing its source takes.
 *
 * @param calls those that it declares, in the order of their names on the wire
 * @param properties those that it declares, in the order of their names on the wire; those that are
 *     only saved come last
 * @param typeArguments those that it gives to a {@code @PacksTypeArguments} base, if it can spawn
 * @param stubs its abstract members that generated code implements, inherited ones included
 * @param basesBelowParent the wire names of the classes above it that come before its parent
 * @param parent the nearest {@code @NetClass} above
 */
public record NetClassModel(
    TypeElement element,
    boolean spawnable,
    List<RpcModel> calls,
    List<PropertyModel> properties,
    List<WireType> typeArguments,
    Stubs stubs,
    List<String> basesBelowParent,
    NetClassModel.@Nullable Parent parent) {

  /**
   * What a class's stubs know of their parent's.
   *
   * @param distance how many superclasses up it is
   * @param linkable whether its stubs have a {@code load()} that this class can call
   */
  public record Parent(TypeElement element, String fingerprint, int distance, boolean linkable) {}

  /** The class, with a wildcard for each type variable. */
  public TypeName typeName() {
    ClassName raw = ClassName.get(element);
    TypeName[] wildcards =
        element.getTypeParameters().stream()
            .map(variable -> WildcardTypeName.subtypeOf(Object.class))
            .toArray(TypeName[]::new);
    return wildcards.length == 0 ? raw : ParameterizedTypeName.get(raw, wildcards);
  }
}
