package dev.ghostline.processor.model;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.RetentionPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.TypeReference;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeAnnotationNode;

/** Reads the {@code @Nullable} type annotations of one compiled class. */
public final class ClassFile {
  private final ClassNode node = new ClassNode();
  private final ProcessingEnvironment environment;

  ClassFile(byte[] bytes, ProcessingEnvironment environment) {
    this.environment = environment;
    new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE);
  }

  /**
   * Those in the type of a record component, field or parameter, or in a method's result, by their
   * type path (JVMS 4.7.20.2).
   */
  public Map<String, RetentionPolicy> nullablePaths(Element declaration) {
    String name = Mirrors.nameOf(declaration);
    TypeReference ofField = TypeReference.newTypeReference(TypeReference.FIELD);
    return switch (declaration.getKind()) {
      case RECORD_COMPONENT ->
          first(node.recordComponents, each -> each.name.equals(name))
              .map(it -> paths(ofField, it.visibleTypeAnnotations, it.invisibleTypeAnnotations))
              .orElse(Map.of());
      case FIELD ->
          first(node.fields, each -> each.name.equals(name))
              .map(it -> paths(ofField, it.visibleTypeAnnotations, it.invisibleTypeAnnotations))
              .orElse(Map.of());
      case METHOD ->
          inMethod(
              (ExecutableElement) declaration,
              TypeReference.newTypeReference(TypeReference.METHOD_RETURN));
      default -> {
        var method = (ExecutableElement) requireNonNull(declaration.getEnclosingElement());
        int index = method.getParameters().indexOf(declaration);
        yield inMethod(method, TypeReference.newFormalParameterReference(index));
      }
    };
  }

  private Map<String, RetentionPolicy> inMethod(ExecutableElement method, TypeReference target) {
    String descriptor =
        method.getParameters().stream()
            .map(parameter -> descriptorOf(parameter.asType()))
            .collect(Collectors.joining("", "(", ")" + descriptorOf(method.getReturnType())));
    Predicate<MethodNode> same =
        each -> each.name.equals(Mirrors.nameOf(method)) && each.desc.equals(descriptor);
    return first(node.methods, same)
        .map(it -> paths(target, it.visibleTypeAnnotations, it.invisibleTypeAnnotations))
        .orElse(Map.of());
  }

  private String descriptorOf(TypeMirror type) {
    TypeMirror erased = environment.getTypeUtils().erasure(type);
    return switch (erased.getKind()) {
      case ARRAY -> "[" + descriptorOf(((ArrayType) erased).getComponentType());
      case DECLARED -> {
        CharSequence name = environment.getElementUtils().getBinaryName(Mirrors.elementOf(erased));
        yield "L" + name.toString().replace('.', '/') + ";";
      }
      case BOOLEAN -> "Z";
      case LONG -> "J";
      default -> erased.getKind().name().substring(0, 1);
    };
  }

  private static Map<String, RetentionPolicy> paths(
      TypeReference target,
      @Nullable List<TypeAnnotationNode> visible,
      @Nullable List<TypeAnnotationNode> invisible) {
    Map<String, RetentionPolicy> paths = new HashMap<>();
    nullables(target, visible).forEach(path -> paths.put(path, RetentionPolicy.RUNTIME));
    nullables(target, invisible).forEach(path -> paths.put(path, RetentionPolicy.CLASS));
    return paths;
  }

  private static Stream<String> nullables(
      TypeReference target, @Nullable List<TypeAnnotationNode> annotations) {
    return streamOf(annotations)
        .filter(
            each -> each.typeRef == target.getValue() && each.desc.matches("L(.*[/$])?Nullable;"))
        .map(each -> Objects.toString(each.typePath, ""));
  }

  private static <T> Optional<T> first(@Nullable List<T> members, Predicate<T> wanted) {
    return streamOf(members).filter(wanted).findFirst();
  }

  /** ASM has null for an empty list. */
  private static <T> Stream<T> streamOf(@Nullable List<T> list) {
    return list == null ? Stream.empty() : list.stream();
  }
}
