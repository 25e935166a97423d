package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an abstract method as a call from the owning client to the server. Its body is {@code
 * name_Implementation}; {@code name_Validate} runs first, and false disconnects the caller.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME) // Only so that out-of-date stubs can be noticed.
@Target(ElementType.METHOD)
public @interface Server {
  /** Whether the call arrives exactly once and in order, rather than at most once. */
  boolean reliable();

  /** Set to false to declare that a call with parameters needs no {@code _Validate} hook. */
  boolean withValidation() default true;

  /** Set to false to accept the call from any client that has the actor. */
  boolean requiresOwnership() default true;

  /**
   * Whether {@code _Implementation} returns a boolean, and true runs it on every client that has
   * the actor as well.
   */
  boolean propagate() default false;

  /** The ordered lane of a reliable call, 0 to 7. Lanes do not wait for each other. */
  int lane() default 0;

  /**
   * How many of these calls one player may make a second, over all actors; 0 is no limit. One
   * second's worth may arrive at once. Calls past the limit are dropped and counted.
   */
  double maxPerSecond() default 0;
}
