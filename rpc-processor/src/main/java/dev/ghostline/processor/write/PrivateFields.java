package dev.ghostline.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.ghostline.processor.model.PropertyModel;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the access to private properties, which is the only reflection in the stubs. It uses
 * {@link Field}, which every Android has and which boxes nothing. The stubs open each field
 * themselves, so that a game's module need not be open.
 */
final class PrivateFields {
  private static final String FIND = "find$field";

  private final ClassName owner;
  private final Map<String, FieldSpec> fields = new LinkedHashMap<>();
  private final Map<TypeName, MethodSpec> getters = new LinkedHashMap<>();
  private final Map<TypeName, MethodSpec> setters = new LinkedHashMap<>();

  PrivateFields(ClassName owner) {
    this.owner = owner;
  }

  /** The expression that reads a property of {@code self}. */
  CodeBlock get(PropertyModel property) {
    MethodSpec getter = getters.computeIfAbsent(accessedAs(property), PrivateFields::getter);
    return CodeBlock.of("($T) $N($N, self)", property.accessedType(), getter, field(property));
  }

  /** The statement that sets a property of {@code self}. */
  CodeBlock set(PropertyModel property, CodeBlock value) {
    MethodSpec setter = setters.computeIfAbsent(accessedAs(property), PrivateFields::setter);
    return CodeBlock.of("$N($N, self, $L);\n", setter, field(property), value);
  }

  /** Adds the methods, and returns the fields. */
  List<FieldSpec> addTo(TypeSpec.Builder type) {
    if (!fields.isEmpty()) {
      CodeBlock find =
          CodeBlock.builder()
              .addStatement("$T field = $T.class.getDeclaredField(name)", Field.class, owner)
              .addStatement("field.setAccessible(true)")
              .addStatement("return field")
              .build();
      type.addMethod(
          guarded(Code.helper(FIND).returns(Field.class).addParameter(String.class, "name"), find));
    }
    type.addMethods(getters.values()).addMethods(setters.values());
    return List.copyOf(fields.values());
  }

  private FieldSpec field(PropertyModel property) {
    return fields.computeIfAbsent(
        property.name(),
        name ->
            Code.constant(
                ClassName.get(Field.class), "FIELD$" + name, CodeBlock.of("$N($S)", FIND, name)));
  }

  private static TypeName accessedAs(PropertyModel property) {
    return property.type().getKind().isPrimitive()
        ? TypeName.get(property.type())
        : ClassName.OBJECT;
  }

  private static MethodSpec getter(TypeName type) {
    String access = "get" + suffix(type);
    return guarded(
        accessor(access).returns(type), CodeBlock.of("return field.$N(self);\n", access));
  }

  private static MethodSpec setter(TypeName type) {
    String access = "set" + suffix(type);
    return guarded(
        accessor(access).addParameter(type, "value"),
        CodeBlock.of("field.$N(self, value);\n", access));
  }

  /** As in {@code getFloat}. */
  private static String suffix(TypeName type) {
    return type.isPrimitive() ? Code.capitalized(type.toString()) : "";
  }

  private static MethodSpec.Builder accessor(String access) {
    return Code.helper(access + "$field")
        .addParameter(Field.class, "field")
        .addParameter(Object.class, "self");
  }

  private static MethodSpec guarded(MethodSpec.Builder method, CodeBlock body) {
    return method
        .beginControlFlow("try")
        .addCode(body)
        .nextControlFlow("catch ($T e)", ReflectiveOperationException.class)
        .addStatement("throw new $T(e.toString(), e)", LinkageError.class)
        .endControlFlow()
        .build();
  }
}
