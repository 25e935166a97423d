package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a property that the server sends to clients. A field is compared with its last value every
 * tick. An abstract getter with a matching abstract setter marks itself as changed instead, so it
 * costs nothing while it rests.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME) // Only so that out-of-date stubs can be noticed.
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Replicated {
  /** A method that runs on clients after a change. It takes nothing, or the previous value. */
  String onRep() default "";

  /** Which of the clients that have the actor receive this property. */
  Condition condition() default Condition.NONE;

  /**
   * For {@link Condition#CUSTOM}: a method {@code boolean name(PlayerController)} that the server
   * asks for each player.
   */
  String visibleTo() default "";
}
