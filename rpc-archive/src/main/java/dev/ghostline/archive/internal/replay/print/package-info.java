/** Prints a replay as JSON, by its description alone. */
@NullMarked
package dev.ghostline.archive.internal.replay.print;

import org.jspecify.annotations.NullMarked;
