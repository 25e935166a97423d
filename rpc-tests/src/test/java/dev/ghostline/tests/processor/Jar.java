package dev.ghostline.tests.processor;

import com.google.testing.compile.Compilation;
import dev.ghostline.spi.NetType;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** The classes of one compilation, for another to build on or for a test to load. */
@SuppressWarnings("deprecation") // It looks into the generated types.
record Jar(Path path) {
  static Jar of(Compilation compilation, Path directory) throws IOException {
    Path path = Files.createTempFile(directory, "classes", ".jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path))) {
      for (JavaFileObject file : compilation.generatedFiles()) {
        if (file.getKind() == JavaFileObject.Kind.CLASS) {
          jar.putNextEntry(new JarEntry(file.getName().replace("/CLASS_OUTPUT/", "")));
          try (InputStream in = file.openInputStream()) {
            in.transferTo(jar);
          }
        }
      }
    }
    return new Jar(path);
  }

  /** Loads a class afresh, from this jar and then its libraries, as a game does when it starts. */
  NetType<?> load(String className, Jar... libraries) throws IOException, ClassNotFoundException {
    Jar[] jars = Stream.concat(Stream.of(this), Stream.of(libraries)).toArray(Jar[]::new);
    return NetType.of(loaderOf(jars).loadClass(className));
  }

  static ClassLoader loaderOf(Jar... jars) throws IOException {
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = jars[i].path.toUri().toURL();
    }
    return new URLClassLoader(urls, Jar.class.getClassLoader());
  }
}
