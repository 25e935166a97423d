package dev.ghostline.spi;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Loads stubs by the name of their class, for a game that gives only a class literal. All
 * reflection on the way to a game's stubs starts here, so this is the one class to replace on a
 * platform that has none. A game that calls each generated {@code load()} never comes here.
 */
final class StubLoader {
  private static final String BUILD_LINES =
      """
      Annotate it with @NetClass, and add the processor to the build (JDK 23 and later skip one that is not named).
      Maven, in the <configuration> of maven-compiler-plugin:
        <annotationProcessorPaths>
          <path>
            <groupId>dev.ghostline</groupId>
            <artifactId>rpc-processor</artifactId>
            <version>0.1.0-SNAPSHOT</version>
          </path>
        </annotationProcessorPaths>
      Gradle:
        annotationProcessor("dev.ghostline:rpc-processor:0.1.0-SNAPSHOT")\
      """;

  private static final StubLoader INSTANCE = new StubLoader();

  /** The JVM tells why a class failed to initialize only the first time. */
  private final Map<Class<?>, String> failures = Collections.synchronizedMap(new WeakHashMap<>());

  private StubLoader() {}

  static NetType<?> load(Class<?> javaClass) {
    NetType<?> type = INSTANCE.findWithBases(javaClass);
    if (type == null) {
      throw new IllegalArgumentException(
          javaClass.getName() + " has no generated stubs. " + BUILD_LINES);
    }
    return type;
  }

  /** Bases come first, because a type looks for its parent among those that are registered. */
  private @Nullable NetType<?> findWithBases(Class<?> javaClass) {
    Class<?> base = javaClass.getSuperclass();
    if (base == null) {
      return null;
    }
    findWithBases(base);
    if (GeneratedTypes.ALL.get(javaClass) == null) {
      initializeStubsOf(javaClass);
    }
    NetType<?> type = GeneratedTypes.ALL.get(javaClass);
    if (type != null && !type.accepted) {
      StaleStubs.check(type);
      type.accepted = true;
    }
    return type;
  }

  private void initializeStubsOf(Class<?> javaClass) {
    try {
      Class.forName(javaClass.getName() + NetType.SUFFIX, true, javaClass.getClassLoader());
    } catch (ClassNotFoundException ignored) {
      // A base class need not be a @NetClass.
    } catch (LinkageError e) {
      String why =
          e instanceof ExceptionInInitializerError
              ? String.valueOf(e.getCause())
              : e + ". A class that they use has changed: recompile it.";
      throw new IllegalStateException(
          "The stubs of "
              + javaClass.getName()
              + " cannot be loaded: "
              + failures.computeIfAbsent(javaClass, key -> why),
          e);
    }
  }
}
