/** Moves a player's things between servers, so that at most one has them. */
@NullMarked
package dev.ghostline.archive.internal.transfer;

import org.jspecify.annotations.NullMarked;
