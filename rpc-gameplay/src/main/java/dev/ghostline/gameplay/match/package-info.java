/** Runs a match: its phases, its countdown and its players. */
@NullMarked
package dev.ghostline.gameplay.match;

import org.jspecify.annotations.NullMarked;
