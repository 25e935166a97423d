package dev.ghostline.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every public member has a comment, and every public class says which threads may use it. */
class PublicApiDocsTest {
  private static final Pattern THREAD_RULE = Pattern.compile("(?i)thread|immutable");

  private final List<String> faults = new ArrayList<>();
  private Trees trees;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "annotations",
        "core",
        "transport-netty",
        "gameplay",
        "sessions",
        "fleet",
        "steam",
        "inspector",
        "archive"
      })
  void everythingPublicIsDocumented(String module) throws IOException {
    Path platform = Path.of("../platforms/rpc-" + module);
    Path root = Files.exists(platform) ? platform : Path.of("../rpc-" + module);
    List<Path> sources;
    try (Stream<Path> files = Files.walk(root.resolve("src/main/java"))) {
      sources =
          files
              .filter(
                  file ->
                      file.toString().endsWith(".java") && !file.toString().contains("internal"))
              .toList();
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      trees = Trees.instance(task);
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          if (type instanceof ClassTree declared && isVisible(declared.getModifiers())) {
            checkTopLevel(new TreePath(new TreePath(unit), type), declared);
          }
        }
      }
    }
    assertThat(sources).isNotEmpty();
    assertThat(faults).isEmpty();
  }

  private void checkTopLevel(TreePath path, ClassTree type) {
    boolean needsRule = type.getKind() == Tree.Kind.CLASS || type.getKind() == Tree.Kind.INTERFACE;
    if (needsRule && !THREAD_RULE.matcher(String.valueOf(trees.getDocComment(path))).find()) {
      faults.add(type.getSimpleName() + " has no thread rule");
    }
    check(path, type, type.getSimpleName().toString());
  }

  private void check(TreePath path, ClassTree type, String name) {
    requireComment(path, name);
    boolean allPublic =
        type.getKind() == Tree.Kind.INTERFACE || type.getKind() == Tree.Kind.ANNOTATION_TYPE;
    for (Tree member : type.getMembers()) {
      TreePath at = new TreePath(path, member);
      if (member instanceof ClassTree nested && (allPublic || isVisible(nested.getModifiers()))) {
        check(at, nested, name + "." + nested.getSimpleName());
      } else if (member instanceof MethodTree method
          && (allPublic || isVisible(method.getModifiers()))
          && !method.getModifiers().getFlags().contains(Modifier.PRIVATE)
          && !method.getModifiers().toString().contains("@Override")) {
        requireComment(at, name + "." + method.getName() + "()");
      } else if (member instanceof VariableTree field
          && (allPublic || isVisible(field.getModifiers()))) {
        requireComment(at, name + "." + field.getName());
      }
    }
  }

  private void requireComment(TreePath path, String name) {
    if (trees.getDocComment(path) == null) {
      faults.add(name + " has no comment");
    }
  }

  private static boolean isVisible(ModifiersTree modifiers) {
    return modifiers.getFlags().contains(Modifier.PUBLIC)
        || modifiers.getFlags().contains(Modifier.PROTECTED);
  }
}
