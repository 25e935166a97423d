package dev.ghostline.processor.read;

import com.palantir.javapoet.ClassName;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.processor.model.Hierarchy;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.Nullness;
import dev.ghostline.processor.model.WireType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Decides how a class's type arguments to a {@code @PacksTypeArguments} base are sent. */
record TypeArgumentReader(Mirrors mirrors, WireTypeResolver resolver, Encoding encoding) {
  /** Empty if it has no such base. */
  List<WireType> read(Hierarchy hierarchy) {
    TypeElement type = hierarchy.type();
    List<TypeElement> bases =
        hierarchy.ancestors().stream()
            .filter(ancestor -> Mirrors.has(ancestor, PacksTypeArguments.class))
            .toList();
    if (bases.isEmpty()) {
      return List.of();
    }
    TypeElement base = bases.get(0);
    if (bases.size() > 1) {
      throw new MisuseException(
          type, "%s and %s are both @PacksTypeArguments: keep it on one", base, bases.get(1));
    }
    List<? extends TypeMirror> arguments =
        mirrors.asSupertype(type.asType(), ClassName.get(base)).orElseThrow().getTypeArguments();
    if (arguments.isEmpty()) {
      throw new MisuseException(type, "The raw type %s needs its type arguments", base);
    }
    return arguments.stream().map(argument -> packed(argument, base, type)).toList();
  }

  private WireType packed(TypeMirror argument, TypeElement base, TypeElement blamed) {
    WireType type = resolver.resolve(TypeUse.of(argument).with(Nullness.NEVER), encoding, blamed);
    requireFixed(type, new HashSet<>(), base, blamed);
    return type;
  }

  private static void requireFixed(
      WireType type, Set<WireType> around, TypeElement base, TypeElement blamed) {
    if (!around.add(type)
        || type instanceof WireType.Text
        || type instanceof WireType.Reference
        || type instanceof WireType.PrimitiveArray
        || type instanceof WireType.Container
        || type instanceof WireType.Sealed) {
      throw new MisuseException(
          blamed,
          "%s cannot be part of a type argument of %s, which must have a fixed size: use numbers,"
              + " booleans, enums, vectors and records of them",
          type.name(),
          base);
    }
    type.parts().forEach(part -> requireFixed(part, around, base, blamed));
    around.remove(type);
  }
}
