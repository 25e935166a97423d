/** The smallest game: each player gets a weapon, and fires it until it is empty. */
@NullMarked
package dev.ghostline.examples.quickstart;

import org.jspecify.annotations.NullMarked;
