/** Judges shots on the server against the hit boxes as the shooter saw them. */
@NullMarked
package dev.ghostline.gameplay.rewind;

import org.jspecify.annotations.NullMarked;
