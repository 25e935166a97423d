package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.processor.GhostlineProcessor;
import dev.ghostline.spi.NetType;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("deprecation") // It looks into the generated types.
class NamedModuleTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {"requires dev.ghostline;", "requires transitive dev.ghostline; exports game;"})
  void everyFeatureCompilesWithoutAWarningAndLoadsWithNothingOpened(String directives)
      throws Exception {
    List<Path> runtime = Build.modulePath().stream().map(File::toPath).toList();

    Path classes = compile("module game { " + directives + " }", runtime);

    ClassLoader loader = load(Stream.concat(runtime.stream(), Stream.of(classes)));
    Class<?> netType = loader.loadClass(NetType.class.getName());
    for (String name : List.of("Calls", "State", "State$Player", "Holder")) {
      Class<?> netClass = loader.loadClass("game." + name);
      Object type = netType.getMethod("of", Class.class).invoke(null, netClass);
      assertThat(netClass.getModule().getName()).isEqualTo("game");
      assertThat(netType.getMethod("construct").invoke(type)).isInstanceOf(netClass);
      assertThat(netType.getMethod("signature").invoke(type)).asString().startsWith("game." + name);
    }
  }

  /** Finds the processor through its service file, as a build tool does. */
  private Path compile(String descriptor, List<Path> modules) throws Exception {
    Path classes = directory.resolve("classes");
    List<Path> processor =
        List.of(
            Build.locationOf(GhostlineProcessor.class),
            Build.locationOf(NetClass.class),
            Build.locationOf(Class.forName("com.palantir.javapoet.JavaFile")));
    List<String> arguments = new ArrayList<>(List.of("-Xlint:all,-processing", "-Werror"));
    arguments.addAll(List.of("-d", classes.toString(), "--class-path", directory.toString()));
    arguments.addAll(List.of("--module-path", join(modules), "--processor-path", join(processor)));
    arguments.add(write("module-info.java", descriptor));
    for (JavaFileObject source : EverythingAtOnce.SOURCES) {
      arguments.add(write(source.getName(), Build.textOf(source)));
    }

    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(printer, printer, arguments.toArray(String[]::new));

    assertThat(output.toString()).isEmpty();
    assertThat(status).isZero();
    return classes;
  }

  private String write(String name, String text) throws IOException {
    Path file = directory.resolve("src").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  private static ClassLoader load(Stream<Path> modules) {
    ModuleFinder finder = ModuleFinder.of(modules.toArray(Path[]::new));
    Configuration resolved =
        ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("game"));
    return ModuleLayer.boot()
        .defineModulesWithOneLoader(resolved, ClassLoader.getPlatformClassLoader())
        .findLoader("game");
  }

  private static String join(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }
}
