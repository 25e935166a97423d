/** Checks a networked class, and builds its model. */
@NullMarked
package dev.ghostline.processor.read;

import org.jspecify.annotations.NullMarked;
