/**
 * A recorded world at one frame, as encoded values. It needs a description, and no class of the
 * game's.
 */
@NullMarked
package dev.ghostline.archive.internal.replay.model;

import org.jspecify.annotations.NullMarked;
