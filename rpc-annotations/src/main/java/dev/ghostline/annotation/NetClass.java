package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an actor or component class for the processor, which generates its stubs. Every class that
 * declares a call or a replicated property needs it, and so does every class that is spawned.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface NetClass {
  /**
   * Classes that enter a schema with this one, such as the components that it adds by itself. Its
   * users then need not list them.
   */
  Class<?>[] brings() default {};
}
