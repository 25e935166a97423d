package dev.ghostline.tests.processor;

import dev.ghostline.Schema;
import dev.ghostline.spi.NetType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The classes of a schema, loaded afresh as one process would. */
@SuppressWarnings("deprecation") // It looks into the generated types.
record Game(List<Class<?>> classes) {
  static Game load(List<String> names, Jar... jars) throws IOException, ClassNotFoundException {
    return load(names, Jar.loaderOf(jars));
  }

  static Game load(List<String> names, ClassLoader loader) throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      classes.add(loader.loadClass(name));
    }
    return new Game(classes);
  }

  /** As a game without reflection does, given the names of the stubs. */
  static Game loadThroughStubs(List<String> names, ClassLoader loader)
      throws ReflectiveOperationException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      classes.add((Class<?>) loader.loadClass(name).getMethod("load").invoke(null));
    }
    return new Game(classes);
  }

  /** Only for {@link RichGame}. */
  void serve(Game client) {
    new Match().accept(classes, client.classes);
  }

  Schema schema() {
    return Schema.of(classes.toArray(Class<?>[]::new));
  }

  /** What the schema's hash is made of, which shows where two differ. */
  List<String> signatures() {
    return classes.stream().flatMap(type -> NetType.of(type).signature().lines()).toList();
  }
}
