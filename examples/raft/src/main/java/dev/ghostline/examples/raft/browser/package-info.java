/** The page: what the package desktop is for a window. TeaVM compiles it. */
@NullMarked
package dev.ghostline.examples.raft.browser;

import org.jspecify.annotations.NullMarked;
