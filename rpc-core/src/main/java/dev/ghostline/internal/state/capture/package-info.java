/** Reads the game's objects once a tick into a frame, which the senders share. */
@NullMarked
package dev.ghostline.internal.state.capture;

import org.jspecify.annotations.NullMarked;
