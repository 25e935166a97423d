package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On an enum constant, says what arrives where a build lacks a constant. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface WireFallback {
  /**
   * The constant that arrives in place of this one. If it is left out, this is instead the one
   * constant that arrives in place of any other.
   */
  String value() default "";
}
