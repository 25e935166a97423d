/** The window. No other package touches AWT. */
@NullMarked
package dev.ghostline.examples.raft.desktop;

import org.jspecify.annotations.NullMarked;
