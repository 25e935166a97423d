package dev.ghostline.spi;

import org.jspecify.annotations.Nullable;

/** Finds the generated type of a class by its name, once. */
final class GeneratedTypes {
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

  /** What became of a class's generated type. Each field is written once. */
  private static final class Outcome {
    volatile @Nullable NetType<?> type;
    volatile @Nullable String failure;
  }

  private static final ClassValue<Outcome> OUTCOMES =
      new ClassValue<>() {
        @Override
        protected Outcome computeValue(Class<?> javaClass) {
          return new Outcome();
        }
      };

  private GeneratedTypes() {}

  static void register(NetType<?> type) {
    OUTCOMES.get(type.javaClass()).type = type;
  }

  static NetType<?> require(Class<?> javaClass) {
    NetType<?> type = find(javaClass);
    if (type == null) {
      throw new IllegalArgumentException(
          javaClass.getName() + " has no generated stubs. " + BUILD_LINES);
    }
    return type;
  }

  static @Nullable NetType<?> nearestAbove(Class<?> javaClass) {
    for (Class<?> above = javaClass.getSuperclass(); above != null; above = above.getSuperclass()) {
      NetType<?> type = find(above);
      if (type != null) {
        return type;
      }
    }
    return null;
  }

  private static @Nullable NetType<?> find(Class<?> javaClass) {
    Outcome outcome = OUTCOMES.get(javaClass);
    if (outcome.type != null) {
      return outcome.type;
    }
    try {
      Class.forName(javaClass.getName() + NetType.SUFFIX, true, javaClass.getClassLoader());
      return outcome.type;
    } catch (ClassNotFoundException e) {
      return null;
    } catch (LinkageError e) {
      // The JVM tells why a class failed to initialize only the first time.
      String failure = outcome.failure;
      if (failure == null) {
        failure =
            "The stubs of "
                + javaClass.getName()
                + " cannot be loaded: "
                + (e instanceof ExceptionInInitializerError
                    ? e.getCause()
                    : e + ". A class that they use has changed: recompile it.");
        outcome.failure = failure;
      }
      throw new IllegalStateException(failure, e);
    }
  }

  /** The type of an object, which may be of the generated subclass. */
  static NetType<?> ofInstance(NetObject object) {
    Class<?> type = object.getClass();
    return require(type.getName().contains(NetType.SUFFIX) ? type.getSuperclass() : type);
  }
}
