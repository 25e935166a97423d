/** Worlds that outlast a process: saves, moving players between servers, and replays. */
@NullMarked
package dev.ghostline.archive;

import org.jspecify.annotations.NullMarked;
