package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an abstract method as a call from the server to the client that owns the actor. Its body is
 * {@code name_Implementation}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME) // Only so that out-of-date stubs can be noticed.
@Target(ElementType.METHOD)
public @interface Client {
  /** Whether the call arrives exactly once and in order, rather than at most once. */
  boolean reliable();

  /**
   * Whether a reliable call finds the properties of its actor and components at least as new as
   * when it was made.
   */
  boolean postAttached() default true;

  /** The ordered lane of a reliable call, 0 to 7. Lanes do not wait for each other. */
  int lane() default 0;
}
