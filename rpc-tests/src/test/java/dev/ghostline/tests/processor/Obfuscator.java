package dev.ghostline.tests.processor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Does to {@link RichGame} the worst that a shrinker may: it renames fields, calls and even what an
 * enum's {@code name()} returns, in a way that changes their order. Only the fields that the
 * generated rules keep are spared.
 */
final class Obfuscator extends Remapper {
  private static final Set<String> METHODS = Set.of("hit", "ask", "report", "getAmmo", "setAmmo");

  private final Path classes;
  private final boolean thorough;
  private final StringBuilder rules = new StringBuilder();

  /** {@code thorough} also renames every class, and strips annotations and record components. */
  Obfuscator(Jar directory, boolean thorough) throws IOException {
    super(Opcodes.ASM9);
    classes = directory.path();
    this.thorough = thorough;
    for (Path file : filesEndingIn(".pro")) {
      rules.append(Files.readString(file));
    }
  }

  Jar writeTo(Path output) throws IOException {
    for (Path file : filesEndingIn(".class")) {
      ClassNode node = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(new ClassRemapper(node, this), 0);
      if ((node.access & Opcodes.ACC_ENUM) != 0) {
        renameConstants(node);
      }
      if (thorough) {
        strip(node);
      }
      ClassWriter writer = new ClassWriter(0);
      node.accept(writer);
      Path target = output.resolve(node.name + ".class");
      Files.createDirectories(target.getParent());
      Files.write(target, writer.toByteArray());
    }
    return new Jar(output);
  }

  @Override
  public String map(String name) {
    int start = name.indexOf('/') + 1;
    return thorough && isOurs(name)
        ? name.substring(0, start) + scrambled(name.substring(start))
        : name;
  }

  @Override
  public String mapFieldName(String owner, String name, String descriptor) {
    return isOurs(owner) && !rules.toString().contains("*** " + name + ";")
        ? scrambled(name)
        : name;
  }

  @Override
  public String mapMethodName(String owner, String name, String descriptor) {
    return isOurs(owner) && METHODS.contains(name) ? scrambled(name) : name;
  }

  private static boolean isOurs(String className) {
    return className.startsWith("game/") || className.startsWith("lib/");
  }

  private static String scrambled(String name) {
    return new StringBuilder(name.replace('$', '_')).reverse() + "x";
  }

  private static void renameConstants(ClassNode node) {
    node.methods.stream()
        .filter(method -> method.name.equals("<clinit>"))
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .forEach(
            instruction -> {
              if (instruction instanceof LdcInsnNode load && load.cst instanceof String name) {
                load.cst = scrambled(name);
              }
            });
  }

  private static void strip(ClassNode node) {
    node.recordComponents = null;
    node.signature = null;
    node.innerClasses.clear();
    node.fields.forEach(field -> field.visibleAnnotations = null);
    node.fields.forEach(field -> field.visibleTypeAnnotations = null);
    node.methods.forEach(method -> method.visibleAnnotations = null);
    node.methods.forEach(method -> method.visibleTypeAnnotations = null);
  }

  private List<Path> filesEndingIn(String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(classes)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
