/** Counts, drops and samples for the game's observers. Nothing here affects the wire. */
@NullMarked
package dev.ghostline.internal.observe;

import org.jspecify.annotations.NullMarked;
