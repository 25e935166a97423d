package dev.ghostline.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.ghostline.annotation.Condition;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.NetClassModel;
import dev.ghostline.processor.model.PropertyModel;
import dev.ghostline.processor.model.WireNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.type.TypeKind;

/** Writes the description of each property that a class declares, and the access to its value. */
final class PropertyWriter {
  /** The generated method that lists the properties. */
  static final String DECLARED = "declared$properties";

  private final NetClassModel model;
  private final CodecPool codecs;
  private final PrivateFields privateFields;

  PropertyWriter(NetClassModel model, CodecPool codecs) {
    this.model = model;
    this.codecs = codecs;
    privateFields = new PrivateFields(ClassName.get(model.element()));
  }

  /** Adds the methods, and returns the fields. */
  List<FieldSpec> addTo(TypeSpec.Builder type) {
    addSwitch(type, TypeName.VOID, "write", Api.WIRE_WRITER, "out", this::write);
    addSwitch(type, TypeName.VOID, "read", Api.WIRE_READER, "in", this::read);
    addSwitch(type, TypeName.VOID, "save", Api.HELD, "held", this::save);
    addSwitch(type, TypeName.VOID, "restore", Api.HELD, "held", this::restore);
    addSwitch(type, TypeName.VOID, "onRep", Api.HELD, "held", PropertyWriter::onRep);
    addSwitch(
        type, TypeName.BOOLEAN, "isVisible", Api.NET_OBJECT, "player", PropertyWriter::isVisible);
    type.addMethod(
        Code.helper(DECLARED)
            .returns(ParameterizedTypeName.get(ClassName.get(List.class), Api.PROPERTY))
            .addStatement("return $L", Code.listOf(model.properties().stream().map(this::describe)))
            .build());

    return privateFields.addTo(type);
  }

  private void addSwitch(
      TypeSpec.Builder type,
      TypeName returnType,
      String name,
      TypeName lastType,
      String last,
      Function<PropertyModel, Optional<CodeBlock>> caseOf) {
    SwitchWriter method = new SwitchWriter(returnType, name, model.typeName(), lastType, last);
    for (int i = 0; i < model.properties().size(); i++) {
      int index = i;
      caseOf.apply(model.properties().get(i)).ifPresent(body -> method.add(index, body));
    }
    method.addTo(type);
  }

  private CodeBlock describe(PropertyModel property) {
    BuilderChain chain =
        new BuilderChain(
            "$1T.builder($2S, $3L, $1T.Kind.$4L, $5L)",
            Api.PROPERTY,
            property.name(),
            property.declarationOrder(),
            property.kind(),
            codecs.codec(property.value()));
    PropertyModel.Elements elements = property.elements();
    if (elements != null) {
      chain
          .call("collection($S)", elements.collection())
          .callIf(elements.maxLength() != Api.NO_MAX_LENGTH, "maxLength($L)", elements.maxLength());
      if (elements.keys() != null) {
        chain.call("keys($L)", codecs.codec(elements.keys()));
      }
    }
    if (property.visibleTo() != null) {
      chain.call("visibleTo($S)", property.visibleTo().getSimpleName());
    }
    Condition condition = property.condition();
    String wireName = WireNames.ofProperty(property.member());
    return chain
        .callIf(condition != Condition.NONE, "condition($T.$L)", Condition.class, condition)
        .callIf(!wireName.equals(property.name()), "wireName($S)", wireName)
        .callIf(property.onRep() != null, "onRep()")
        .callIf(!property.isSaved(), "unsaved()")
        .callIf(property.isOnlySaved(), "onlySaved($L)", property.typeArgument())
        .build();
  }

  private Optional<CodeBlock> write(PropertyModel property) {
    return property.kind() == PropertyModel.Kind.COLLECTION || property.typeArgument() >= 0
        ? Optional.empty()
        : Optional.of(codecs.write(property.value(), get(property)));
  }

  private Optional<CodeBlock> read(PropertyModel property) {
    return switch (property.kind()) {
      case FIELD, PUSHED ->
          property.typeArgument() >= 0
              ? Optional.empty()
              : Optional.of(set(property, codecs.read(property.value())));
      case IN_PLACE ->
          Optional.of(
              CodeBlock.of(
                  "$L.readInto($L, in);\n", codecs.codec(property.value()), get(property)));
      case COLLECTION -> Optional.empty();
    };
  }

  private Optional<CodeBlock> save(PropertyModel property) {
    String asNumber = property.type().getKind() == TypeKind.BOOLEAN ? " ? 1 : 0" : "";
    return Optional.of(CodeBlock.of("held.$N = $L$L;\n", slot(property), get(property), asNumber));
  }

  private Optional<CodeBlock> restore(PropertyModel property) {
    return property.kind().isAssigned()
        ? Optional.of(set(property, held(property)))
        : Optional.empty();
  }

  private static Optional<CodeBlock> onRep(PropertyModel property) {
    return Optional.ofNullable(property.onRep())
        .map(
            hook ->
                CodeBlock.of(
                    "self.$N($L);\n",
                    hook.getSimpleName(),
                    hook.getParameters().isEmpty() ? "" : held(property)));
  }

  /** A method that takes the game's own controller shows nothing to a player who has another. */
  private static Optional<CodeBlock> isVisible(PropertyModel property) {
    return Optional.ofNullable(property.visibleTo())
        .map(
            hook ->
                CodeBlock.of(
                    "player instanceof $T viewer && self.$N(viewer);\n",
                    Code.erasure(TypeName.get(hook.getParameters().get(0).asType())),
                    hook.getSimpleName()));
  }

  /** The field of {@code Held} that keeps a property. */
  private static String slot(PropertyModel property) {
    TypeKind kind = property.type().getKind();
    if (kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE) {
      return "real";
    }
    return kind.isPrimitive() ? "integer" : "object";
  }

  private static CodeBlock held(PropertyModel property) {
    return property.type().getKind() == TypeKind.BOOLEAN
        ? CodeBlock.of("held.integer != 0")
        : CodeBlock.of("($T) held.$N", property.accessedType(), slot(property));
  }

  private CodeBlock get(PropertyModel property) {
    if (property.isPrivate()) {
      return privateFields.get(property);
    }
    return CodeBlock.of(
        property.setter() == null ? "self.$N" : "self.$N()", property.member().getSimpleName());
  }

  private CodeBlock set(PropertyModel property, CodeBlock value) {
    if (property.isPrivate()) {
      return privateFields.set(property, value);
    }
    // Only the raw type takes a value of a type variable.
    CodeBlock self =
        property.typeArgument() < 0
            ? CodeBlock.of("self")
            : CodeBlock.of("(($T) self)", ClassName.get(model.element()));
    return property.setter() == null
        ? CodeBlock.of("$L.$N = $L;\n", self, property.name(), value)
        : CodeBlock.of("$L.$N($L);\n", self, property.setter().getSimpleName(), value);
  }
}
