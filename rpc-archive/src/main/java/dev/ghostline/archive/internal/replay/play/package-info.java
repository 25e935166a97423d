/** Plays recorded frames into a world of the game's own classes, as they are today. */
@NullMarked
package dev.ghostline.archive.internal.replay.play;

import org.jspecify.annotations.NullMarked;
