package dev.ghostline.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes a method of {@code NetType} that picks a member by its index. */
final class SwitchWriter {
  /** HotSpot never compiles a method of over 8,000 bytes, so a long switch is cut into pieces. */
  private static final int CASES_PER_METHOD = 64;

  private final String name;
  private final TypeName returnType;
  private final List<ParameterSpec> parameters;
  private final Map<Integer, CodeBlock> cases = new LinkedHashMap<>();

  /** For {@code returnType name(self, int index, lastType last)}. */
  SwitchWriter(TypeName returnType, String name, TypeName self, TypeName lastType, String last) {
    this.name = name;
    this.returnType = returnType;
    parameters =
        List.of(
            ParameterSpec.builder(self, "self").build(),
            ParameterSpec.builder(int.class, "index").build(),
            ParameterSpec.builder(lastType, last).build());
  }

  /** Adds a case of one statement, or of one expression and a semicolon if there is a result. */
  void add(int index, CodeBlock body) {
    cases.put(index, body);
  }

  void addTo(TypeSpec.Builder type) {
    MethodSpec.Builder method = Code.override(name, Modifier.PROTECTED);
    if (cases.size() <= CASES_PER_METHOD) {
      type.addMethod(finish(method, "index", cases));
      return;
    }
    Map<Integer, Map<Integer, CodeBlock>> pieces = new LinkedHashMap<>();
    cases.forEach(
        (index, body) ->
            pieces
                .computeIfAbsent(index / CASES_PER_METHOD, piece -> new LinkedHashMap<>())
                .put(index, body));
    Map<Integer, CodeBlock> calls = new LinkedHashMap<>();
    pieces.forEach(
        (piece, itsCases) -> {
          MethodSpec helper = finish(Code.helper(name + "$" + piece), "index", itsCases);
          type.addMethod(helper);
          calls.put(piece, CodeBlock.of("$N(self, index, $N);\n", helper, parameters.get(2)));
        });
    type.addMethod(finish(method, "index / " + CASES_PER_METHOD, calls));
  }

  private MethodSpec finish(
      MethodSpec.Builder method, String selector, Map<Integer, CodeBlock> bodies) {
    method.returns(returnType).addParameters(parameters);
    CodeBlock unknown = CodeBlock.of("throw new $T(index);\n", AssertionError.class);
    if (bodies.isEmpty()) {
      return method.addCode(unknown).build();
    }
    boolean hasResult = !returnType.equals(TypeName.VOID);
    method.addCode("$Lswitch ($L) {\n$>", hasResult ? "return " : "", selector);
    bodies.forEach((index, body) -> method.addCode("case $L -> $L", index, body));
    return method.addCode("default -> $L$<}$L\n", unknown, hasResult ? ";" : "").build();
  }
}
