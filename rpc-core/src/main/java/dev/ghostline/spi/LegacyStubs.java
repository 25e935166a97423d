package dev.ghostline.spi;

import dev.ghostline.internal.platform.JvmOnly;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * Reads by reflection what the first release's processor left out of its stubs: names and nullness.
 * It needs a full JVM and classes that are not obfuscated. Later stubs never load it.
 */
@JvmOnly
final class LegacyStubs {
  /** Holds each type for as long as its class lives, which these stubs do not do themselves. */
  @JvmOnly
  private static final class Held extends ClassValue<AtomicReference<NetType<?>>> {
    @Override
    protected AtomicReference<NetType<?>> computeValue(Class<?> javaClass) {
      return new AtomicReference<>();
    }
  }

  private static final Held HELD = new Held();

  private LegacyStubs() {}

  static void register(NetType<?> type) {
    Class<?> constructed =
        Stream.of(type.getClass().getDeclaredClasses())
            .filter(type.javaClass()::isAssignableFrom)
            .findFirst()
            .orElse(type.javaClass());
    HELD.get(type.javaClass()).set(type);
    GeneratedTypes.register(type, constructed);
  }

  static String nameOf(Class<?> javaClass) {
    return javaClass.getName();
  }

  static List<String> simpleNamesOf(List<Class<?>> classes) {
    return classes.stream().map(Class::getSimpleName).toList();
  }

  static <E extends Enum<E>> Codec<E> enumeration(E[] constants) {
    E[] sorted = constants.clone();
    Arrays.sort(sorted, Comparator.comparing(Enum::name));
    return new EnumCodec<>(
        sorted,
        Stream.of(sorted).map(Enum::name).toArray(String[]::new),
        new String[sorted.length]);
  }

  static boolean isNullable(Class<?> record, String componentName, int[] path) {
    for (RecordComponent component : record.getRecordComponents()) {
      if (component.getName().equals(componentName)) {
        AnnotatedType type = component.getAnnotatedType();
        for (int step : path) {
          type =
              type instanceof AnnotatedArrayType array
                  ? array.getAnnotatedGenericComponentType()
                  : ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments()[step];
        }
        return Stream.of(type.getAnnotations())
            .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
      }
    }
    throw new IllegalStateException(
        record.getName()
            + " no longer has a component "
            + componentName
            + ": recompile the classes that send it");
  }

  /**
   * The classes above this one, up to a parent that has stubs or else to the last that a game can
   * name.
   */
  static List<String> basesBelowParent(Class<?> javaClass) {
    List<String> names = new ArrayList<>();
    for (Class<?> base = javaClass.getSuperclass();
        base.getSuperclass() != NetObject.class && GeneratedTypes.ALL.get(base) == null;
        base = base.getSuperclass()) {
      names.add(base.getName());
    }
    return names;
  }
}
