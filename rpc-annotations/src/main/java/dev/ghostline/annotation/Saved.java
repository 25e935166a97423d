package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says what a save holds. {@code rpc-archive} writes and reads saves.
 *
 * <ul>
 *   <li>On a class of actor: its actors are saved, and those of its subclasses, with their
 *       components and every replicated property.
 *   <li>On a field, or on a getter that has a setter: that is saved too, though it does not
 *       replicate. It may have any type that a property may have, or be a final list, set or map.
 *   <li>With {@code false}: that class, component or property is left out.
 * </ul>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME) // For GameMode, and so that out-of-date stubs can be noticed.
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface Saved {
  /** Whether it is saved. */
  boolean value() default true;

  /**
   * For a class of actor that players only drive, such as a vehicle. It is saved with the world,
   * along with all that it owns, and loses its owner when its player leaves.
   */
  boolean staysInWorld() default false;
}
