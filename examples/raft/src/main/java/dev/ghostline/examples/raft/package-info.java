/** The command line of Raft, a game for a crew. */
@NullMarked
package dev.ghostline.examples.raft;

import org.jspecify.annotations.NullMarked;
