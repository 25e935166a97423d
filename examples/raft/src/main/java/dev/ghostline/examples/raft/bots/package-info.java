/** Players without a window, which know only what their client does. */
@NullMarked
package dev.ghostline.examples.raft.bots;

import org.jspecify.annotations.NullMarked;
