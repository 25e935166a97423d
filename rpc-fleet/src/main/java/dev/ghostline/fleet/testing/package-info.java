/** A Redis server for the length of a test. */
@NullMarked
package dev.ghostline.fleet.testing;

import org.jspecify.annotations.NullMarked;
