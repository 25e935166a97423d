/** The trials of the scenario {@code ride}, and their actors. */
@NullMarked
package dev.ghostline.bench.ride;

import org.jspecify.annotations.NullMarked;
