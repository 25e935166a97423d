/** Bit-level reading and writing, and the small helpers that every layer shares. */
@NullMarked
package dev.ghostline.internal.bits;

import org.jspecify.annotations.NullMarked;
