package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a generic base class that sends values of its type parameters. For each subclass that can
 * be spawned, the processor generates marshalers for the type arguments, which must be of a fixed
 * size. They enter the schema hash, and the base reaches them through {@code Packer}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface PacksTypeArguments {}
