package dev.ghostline.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has a call's hooks get an object that later calls overwrite, so that receiving the call allocates
 * nothing. The hooks must copy what they keep. The type needs an {@code InPlaceMarshaler}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Borrowed {}
