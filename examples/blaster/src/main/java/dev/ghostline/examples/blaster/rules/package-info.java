/**
 * The game itself: every actor, and all that crosses the network. It needs no display, and runs on
 * the thread that ticks its world.
 */
@NullMarked
package dev.ghostline.examples.blaster.rules;

import org.jspecify.annotations.NullMarked;
