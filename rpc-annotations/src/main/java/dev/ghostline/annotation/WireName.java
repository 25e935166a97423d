package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fixes a name on the wire, so that the source can be renamed. It goes on a class of actor or
 * component, a property, a call, a parameter, a record's component, an enum constant, or an
 * alternative of a sealed interface.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({
  ElementType.TYPE,
  ElementType.FIELD,
  ElementType.METHOD,
  ElementType.PARAMETER,
  ElementType.RECORD_COMPONENT
})
public @interface WireName {
  /**
   * The name that earlier builds have. For an actor or component that is its binary name, such as
   * {@code game.Outer$Inner}.
   */
  String value();
}
