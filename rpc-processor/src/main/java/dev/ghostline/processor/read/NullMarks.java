package dev.ghostline.processor.read;

import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.Nullness;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Where {@code @Nullable} stands within a type. A path leads from that type to one inside it: each
 * step is the index of a type argument, or 0 for the elements of an array.
 */
final class NullMarks {
  private final Set<List<Integer>> runtimeRetained = new HashSet<>();
  private final Set<List<Integer>> others = new HashSet<>();
  private final Map<String, RetentionPolicy> inClassFile;

  private NullMarks(TypeMirror type, Map<String, RetentionPolicy> inClassFile) {
    this.inClassFile = inClassFile;
    collect(type, List.of(), "");
  }

  /** Those that the compiler shows. */
  static NullMarks of(TypeMirror type) {
    return new NullMarks(type, Map.of());
  }

  /** Those of a record component, field, parameter or result that {@code owner} declares. */
  static NullMarks of(Mirrors mirrors, TypeElement owner, Element declaration) {
    return new NullMarks(
        Mirrors.typeOf(declaration),
        mirrors
            .classFiles()
            .of(owner)
            .map(file -> file.nullablePaths(declaration))
            .orElse(Map.of()));
  }

  static List<Integer> into(List<Integer> path, int step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }

  boolean hasAny(List<Integer> path) {
    return hasRuntimeRetained(path) || hasOther(path);
  }

  boolean hasRuntimeRetained(List<Integer> path) {
    return runtimeRetained.contains(path);
  }

  boolean hasOther(List<Integer> path) {
    return others.contains(path);
  }

  /** {@code outerPath} is {@code path} as a class file writes it, up to any inner classes. */
  private void collect(TypeMirror type, List<Integer> path, String outerPath) {
    String typePath = outerPath;
    if (type.getKind() == TypeKind.ARRAY) {
      collect(((ArrayType) type).getComponentType(), into(path, 0), typePath + "[");
    } else if (type.getKind() == TypeKind.DECLARED) {
      typePath += ".".repeat(innerDepth(Mirrors.elementOf(type)));
      List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
      for (int i = 0; i < arguments.size(); i++) {
        collect(arguments.get(i), into(path, i), typePath + i + ";");
      }
    }
    Stream.concat(
            Nullness.nullableAnnotations(type).map(NullMarks::retentionOf),
            Stream.ofNullable(inClassFile.get(typePath)))
        .forEach(kept -> (kept == RetentionPolicy.RUNTIME ? runtimeRetained : others).add(path));
  }

  private static int innerDepth(TypeElement type) {
    return type.getNestingKind() == NestingKind.MEMBER && Mirrors.isInner(type)
        ? 1 + innerDepth(Mirrors.ownerOf(type))
        : 0;
  }

  private static RetentionPolicy retentionOf(Element annotation) {
    Retention retention = annotation.getAnnotation(Retention.class);
    return retention == null ? RetentionPolicy.CLASS : retention.value();
  }
}
