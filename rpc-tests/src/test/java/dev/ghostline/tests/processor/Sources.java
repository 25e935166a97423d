package dev.ghostline.tests.processor;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject;

/** Turns snippets into source files. */
final class Sources {
  private static final String IMPORTS =
      """
      import dev.ghostline.*;
      import dev.ghostline.annotation.*;
      import dev.ghostline.collection.*;
      import dev.ghostline.marshal.*;
      import java.util.*;
      import java.util.concurrent.*;
      import org.jspecify.annotations.Nullable;
      """;

  private Sources() {}

  /** The file of a top-level class, with its package and the usual imports before the text. */
  static JavaFileObject file(String className, String text) {
    String packageName = className.substring(0, className.lastIndexOf('.'));
    return JavaFileObjects.forSourceString(
        className, "package " + packageName + ";\n" + IMPORTS + text);
  }

  static Path save(JavaFileObject source, Path root) throws IOException {
    Path file = root.resolve(source.getName());
    Files.createDirectories(file.getParent());
    return Files.writeString(file, Build.textOf(source));
  }

  /** The abstract actor {@code game.Gun} with these members. */
  static JavaFileObject gun(String members) {
    return file(
        "game.Gun", "@NetClass public abstract class Gun extends Actor {\n" + members + "\n}");
  }

  /** A marshaler whose methods do nothing, and whose signature is its own name. */
  static String marshaler(String name, String type) {
    return """
    public static class NAME implements Marshaler<TYPE> {
      public NAME() {}
      public Signature signature() { return Signature.variable("NAME"); }
      public void write(TYPE value, ValueWriter out) {}
      public TYPE read(ValueReader in) { return null; }
    }
    """
        .replace("NAME", name)
        .replace("TYPE", type);
  }
}
