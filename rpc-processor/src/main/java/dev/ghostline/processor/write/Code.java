package dev.ghostline.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.ghostline.processor.model.WireType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Small pieces of source that several writers need. */
final class Code {
  private Code() {}

  static MethodSpec.Builder override(String name, Modifier access) {
    return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(access);
  }

  static MethodSpec.Builder helper(String name) {
    return MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
  }

  static FieldSpec constant(TypeName type, String name, CodeBlock value) {
    return FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .initializer(value)
        .build();
  }

  static CodeBlock commas(Stream<CodeBlock> items) {
    return items.collect(CodeBlock.joining(",$W"));
  }

  static CodeBlock listOf(Stream<CodeBlock> items) {
    return CodeBlock.of("$T.of($Z$L)", List.class, commas(items));
  }

  static TypeName erasure(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(erasure(array.componentType()));
    }
    return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
  }

  /** An expression of type {@code Class<type>}, which for a generic type takes a cast. */
  static CodeBlock classLiteral(TypeName type) {
    TypeName raw = erasure(type);
    return raw.equals(type)
        ? CodeBlock.of("$T.class", type)
        : CodeBlock.of("($1T<$2T>) ($1T<?>) $3T.class", Class.class, type, raw);
  }

  /** As in the {@code Float} of {@code writeFloat}. */
  static String capitalized(String word) {
    return word.substring(0, 1).toUpperCase(Locale.ROOT)
        + word.substring(1).toLowerCase(Locale.ROOT);
  }

  /** In hexadecimal unless it is whole, because JDKs differ in the decimals that they print. */
  static String literal(double value) {
    return value == (int) value ? Integer.toString((int) value) : Double.toHexString(value);
  }

  /** String literals with commas between them. */
  static CodeBlock strings(Stream<? extends @Nullable String> texts) {
    return commas(texts.map(text -> CodeBlock.of("$S", text)));
  }

  static CodeBlock wireNames(List<WireType.Member> members) {
    return strings(members.stream().map(WireType.Member::wireName));
  }
}
