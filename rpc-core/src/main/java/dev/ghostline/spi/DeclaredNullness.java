package dev.ghostline.spi;

import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;

/** Reads the {@code @Nullable} type annotations of a compiled record. */
final class DeclaredNullness {
  private DeclaredNullness() {}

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
}
