/** Draws simulated proxies a little in the past, between their timed updates. */
@NullMarked
package dev.ghostline.gameplay.interpolation;

import org.jspecify.annotations.NullMarked;
