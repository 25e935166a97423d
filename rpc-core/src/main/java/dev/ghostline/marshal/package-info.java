/** Lets a game send types that Ghostline does not know, as sequences of typed values. */
@NullMarked
package dev.ghostline.marshal;

import org.jspecify.annotations.NullMarked;
