/**
 * The replay format: blocks with checksums, and the frames inside them. It shares no framing with
 * the wire.
 */
@NullMarked
package dev.ghostline.archive.internal.replay.format;

import org.jspecify.annotations.NullMarked;
