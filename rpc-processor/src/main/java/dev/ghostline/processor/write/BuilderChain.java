package dev.ghostline.processor.write;

import com.palantir.javapoet.CodeBlock;

/** Writes an expression of the form {@code X.builder(...).a().b().build()}. */
final class BuilderChain {
  private final CodeBlock.Builder code = CodeBlock.builder();

  BuilderChain(String start, Object... arguments) {
    code.add(start, arguments);
  }

  BuilderChain call(String call, Object... arguments) {
    code.add("$Z.").add(call, arguments);
    return this;
  }

  BuilderChain callIf(boolean wanted, String call, Object... arguments) {
    return wanted ? call(call, arguments) : this;
  }

  CodeBlock build() {
    return call("build()").code.build();
  }
}
