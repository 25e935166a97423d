package dev.ghostline.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.AnnotationsAttribute;
import javassist.bytecode.AttributeInfo;
import javassist.bytecode.annotation.Annotation;
import org.jspecify.annotations.Nullable;

/** The release's test classes, and which of them must pass on today's jars. */
final class TestCatalog {
  /**
   * One top-level test class.
   *
   * @param tests its test methods, the inherited and the nested ones too
   * @param breach its first use of something that is not public API; null if it has none
   */
  record TestClass(Pom module, String name, List<TestName> tests, @Nullable String breach) {}

  private final List<TestClass> classes = new ArrayList<>();

  TestCatalog(Build release) throws IOException, NotFoundException {
    Set<String> library = new HashSet<>();
    for (Pom module : release.libraries()) {
      library.addAll(ClassFiles.namesIn(release.jar(module.artifact())));
    }
    for (Pom module : release.modules()) {
      if (Files.isDirectory(module.built("test-classes"))) {
        add(release, module, library);
      }
    }
  }

  List<TestClass> classes() {
    return classes;
  }

  /** Reads the list of tests that are left out by name, and returns each one's reason. */
  Map<TestName, String> leftOut(Path list) throws IOException {
    Map<TestName, String> reasons = new LinkedHashMap<>();
    for (String line : Files.readAllLines(list)) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] parts = line.strip().split("\\s+", 2);
      if (parts.length < 2) {
        throw new IllegalStateException(list + " gives no reason for " + parts[0]);
      }
      TestName entry = TestName.parse(parts[0]);
      if (classes.stream()
          .filter(type -> type.breach() == null)
          .flatMap(type -> type.tests().stream())
          .noneMatch(entry::covers)) {
        throw new IllegalStateException(
            list + " names " + entry + ", which is no released test that uses only the public API");
      }
      reasons.put(entry, parts[1]);
    }
    return reasons;
  }

  private void add(Build release, Pom module, Set<String> library)
      throws IOException, NotFoundException {
    List<Path> classPath = new ArrayList<>(release.jarAndDependencies(module.artifact()));
    classPath.add(module.built("test-classes"));
    ClassPool pool = ClassFiles.pool(classPath);
    List<String> names = ClassFiles.namesIn(module.built("test-classes"));
    Set<String> helpers = new HashSet<>(names);
    if (!module.published()) {
      helpers.addAll(ClassFiles.namesIn(release.jar(module.artifact())));
    }
    PublicUse use = new PublicUse(pool, library, helpers);
    Map<String, List<TestName>> tests = new LinkedHashMap<>();
    for (String name : names) {
      for (TestName test : testsOf(pool.get(name))) {
        tests.computeIfAbsent(test.outermost(), outermost -> new ArrayList<>()).add(test);
      }
    }
    for (Map.Entry<String, List<TestName>> type : tests.entrySet()) {
      String breach = use.firstBreach(type.getKey()).orElse(null);
      classes.add(new TestClass(module, type.getKey(), type.getValue(), breach));
    }
  }

  private static List<TestName> testsOf(CtClass type) throws NotFoundException {
    List<TestName> tests = new ArrayList<>();
    if (!Modifier.isAbstract(type.getModifiers())) {
      for (CtClass ancestor : ClassFiles.hierarchy(type)) {
        for (CtMethod method : ancestor.getDeclaredMethods()) {
          if (isTest(
              type.getClassPool(),
              method.getMethodInfo2().getAttribute(AnnotationsAttribute.visibleTag),
              new HashSet<>())) {
            tests.add(new TestName(type.getName(), method.getName()));
          }
        }
      }
    }
    return tests;
  }

  /** JUnit marks its test annotations as {@code Testable}, directly or through others. */
  private static boolean isTest(ClassPool pool, @Nullable AttributeInfo attribute, Set<String> seen)
      throws NotFoundException {
    if (attribute instanceof AnnotationsAttribute annotations) {
      for (Annotation annotation : annotations.getAnnotations()) {
        String name = annotation.getTypeName();
        if (name.equals("org.junit.platform.commons.annotation.Testable")
            || (seen.add(name)
                && isTest(
                    pool,
                    pool.get(name).getClassFile2().getAttribute(AnnotationsAttribute.visibleTag),
                    seen))) {
          return true;
        }
      }
    }
    return false;
  }
}
