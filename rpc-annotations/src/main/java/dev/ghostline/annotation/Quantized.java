package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends a number in just the bits that its range needs. Zero, {@code min} and {@code max} arrive
 * exactly, and any other value in the range within half of {@code precision}. A value outside the
 * range arrives as the nearer bound, and NaN as the value in the range that is nearest to zero.
 *
 * <p>On an array or collection it applies to the elements (of a map, the values). On a record or a
 * marshaled value it applies to each float and double inside that has no quantization of its own.
 * On a method it applies to the property or the result.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({
  ElementType.FIELD,
  ElementType.PARAMETER,
  ElementType.METHOD,
  ElementType.RECORD_COMPONENT
})
public @interface Quantized {
  /** The least value. */
  double min();

  /** The greatest value. */
  double max();

  /** The step between values. Floats and doubles must give one; for integers it defaults to 1. */
  double precision() default 0;
}
