package dev.ghostline.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import javax.lang.model.element.TypeElement;

/**
 * A {@code @NetClass} that has passed every check: all that writing its source takes.
 *
 * @param calls those that it declares, in the order of their names
 * @param properties those that it declares, in the order of their names
 * @param typeArguments those that it gives to a {@code @PacksTypeArguments} base, if it can spawn
 * @param stubs its abstract members that generated code implements, inherited ones included
 * @param parentFingerprint that of the nearest {@code @NetClass} above, or empty
 */
record NetClassModel(
    TypeElement element,
    boolean spawnable,
    List<RpcModel> calls,
    List<PropertyModel> properties,
    List<WireType> typeArguments,
    Stubs stubs,
    String parentFingerprint) {

  /** The class, with a wildcard for each type variable. */
  TypeName typeName() {
    ClassName raw = ClassName.get(element);
    TypeName[] wildcards =
        element.getTypeParameters().stream()
            .map(variable -> WildcardTypeName.subtypeOf(Object.class))
            .toArray(TypeName[]::new);
    return wildcards.length == 0 ? raw : ParameterizedTypeName.get(raw, wildcards);
  }
}
