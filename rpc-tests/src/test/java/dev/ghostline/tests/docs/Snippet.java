package dev.ghostline.tests.docs;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.SimpleJavaFileObject;

/**
 * A marked code block of a Markdown page, as a source file with the page's line numbers. The mark
 * follows the language on the opening fence:
 *
 * <ul>
 *   <li>{@code ```java compile} holds types, any number of them and public or not;
 *   <li>{@code ```java compile(World world, Hero hero)} holds the statements of a method with those
 *       parameters;
 *   <li>{@code ```java compile{int gold;}} holds members of an actor, which also has those in the
 *       braces.
 * </ul>
 *
 * <p>The blocks of a page share a package, and their {@code import} lines. A block inside an HTML
 * comment counts too, which is the place for imports and for types that the reader need not see.
 */
final class Snippet extends SimpleJavaFileObject {
  private static final Pattern FENCE = Pattern.compile("\\s*```java\\s+(\\S.*?)\\s*");
  private static final Pattern MARK = Pattern.compile("compile(\\(.*\\)|\\{.*})?");

  /** Every page has these without asking. */
  private static final List<String> PACKAGES =
      List.of(
          "dev.ghostline",
          "dev.ghostline.annotation",
          "dev.ghostline.collection",
          "dev.ghostline.gameplay.interpolation",
          "dev.ghostline.gameplay.match",
          "dev.ghostline.gameplay.prediction",
          "dev.ghostline.gameplay.rewind",
          "dev.ghostline.marshal",
          "dev.ghostline.net",
          "dev.ghostline.netty",
          "dev.ghostline.testing",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "org.jspecify.annotations");

  private final StringBuilder header;
  private final String body;

  private Snippet(int line, StringBuilder header, String body) {
    super(URI.create("page:///Line" + line + ".java"), Kind.SOURCE);
    this.header = header;
    this.body = "\n".repeat(line - 1) + body;
  }

  /** The marked blocks of a page. */
  static List<Snippet> allOf(List<String> page) {
    StringBuilder header = new StringBuilder("package page;");
    header.append(
        PACKAGES.stream().map(name -> "import " + name + ".*;").collect(Collectors.joining()));
    List<Snippet> snippets = new ArrayList<>();
    for (int i = 0; i < page.size(); i++) {
      Matcher fence = FENCE.matcher(page.get(i));
      if (!fence.matches()) {
        continue;
      }
      int line = i + 1;
      Matcher mark = MARK.matcher(fence.group(1));
      if (!mark.matches()) {
        throw new IllegalArgumentException(
            "Line " + line + " has the unknown mark " + fence.group(1));
      }
      StringBuilder code = new StringBuilder("\n");
      for (i++; i < page.size() && !page.get(i).strip().equals("```"); i++) {
        boolean isImport = page.get(i).strip().startsWith("import ");
        header.append(isImport ? page.get(i).replaceAll(";.*", ";") : "");
        code.append(isImport ? "" : page.get(i)).append('\n');
      }
      snippets.add(new Snippet(line, header, wrap(code.toString(), mark.group(1), line)));
    }
    return snippets;
  }

  private static String wrap(String code, String context, int line) {
    if (context == null) {
      return code;
    }
    return context.startsWith("(")
        ? "class Line" + line + " { void run" + context + " throws Exception {" + code + "}}"
        : "@NetClass abstract class Line"
            + line
            + " extends Actor "
            + context.substring(0, context.length() - 1)
            + code
            + "}";
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return header + body;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && !simpleName.endsWith("-info");
  }
}
