/** The game, in metres and radians, with y pointing south. It knows nothing of a window. */
@NullMarked
package dev.ghostline.examples.raft.rules;

import org.jspecify.annotations.NullMarked;
