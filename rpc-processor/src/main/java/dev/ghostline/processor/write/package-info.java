/** Turns a model into stubs and rules for shrinkers. */
@NullMarked
package dev.ghostline.processor.write;

import org.jspecify.annotations.NullMarked;
