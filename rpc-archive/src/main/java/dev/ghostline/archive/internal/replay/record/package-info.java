/** Takes frames from a server or a client, and filters them for whoever is to see them. */
@NullMarked
package dev.ghostline.archive.internal.replay.record;

import org.jspecify.annotations.NullMarked;
