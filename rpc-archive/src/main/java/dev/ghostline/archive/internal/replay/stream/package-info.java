/**
 * The last seconds of a server, and the clips and live views that are cut from them for clients.
 */
@NullMarked
package dev.ghostline.archive.internal.replay.stream;

import org.jspecify.annotations.NullMarked;
