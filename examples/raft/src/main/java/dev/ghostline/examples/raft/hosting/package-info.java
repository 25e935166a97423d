/** Servers: one to play on, and one with a crew of bots that checks itself. */
@NullMarked
package dev.ghostline.examples.raft.hosting;

import org.jspecify.annotations.NullMarked;
