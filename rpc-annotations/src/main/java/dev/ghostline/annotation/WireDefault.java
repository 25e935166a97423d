package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The value of a parameter or a record's component when it comes from a build that lacks it. One
 * that is {@code @Nullable} needs none, and is then null.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface WireDefault {
  /**
   * A number, {@code true} or {@code false}, a string, a UUID, or the name of an enum constant. For
   * a marshaled value such as a vector, its numbers with commas between them. Empty for an empty
   * array or collection, and for a record of its components' own defaults.
   */
  String value();
}
