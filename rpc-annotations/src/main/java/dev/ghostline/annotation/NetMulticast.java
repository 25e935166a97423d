package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an abstract method as a call that runs on the server and on every client to which the actor
 * is relevant. Its body is {@code name_Implementation}. A first parameter of type {@code Audience}
 * narrows the clients at the call; it is not sent, and the hook does not take it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME) // Only so that out-of-date stubs can be noticed.
@Target(ElementType.METHOD)
public @interface NetMulticast {
  /** Whether the call arrives exactly once and in order, rather than at most once. */
  boolean reliable();

  /**
   * Whether a reliable call finds the properties of its actor and components at least as new as
   * when it was made.
   */
  boolean postAttached() default true;

  /** Whether the owning client is left out, typically because it has already played the effect. */
  boolean skipOwner() default false;

  /** The ordered lane of a reliable call, 0 to 7. Lanes do not wait for each other. */
  int lane() default 0;
}
