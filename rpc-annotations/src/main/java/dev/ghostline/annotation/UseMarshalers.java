package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the marshalers for types that Ghostline does not know, or should send another way. It
 * covers everything inside the annotated element and, on a class, its subclasses. The nearest one
 * wins.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.CLASS)
@Target({
  ElementType.TYPE,
  ElementType.FIELD,
  ElementType.PARAMETER,
  ElementType.METHOD,
  ElementType.RECORD_COMPONENT
})
public @interface UseMarshalers {
  /** Classes that implement {@code Marshaler<T>} and have a constructor without arguments. */
  Class<?>[] value();
}
