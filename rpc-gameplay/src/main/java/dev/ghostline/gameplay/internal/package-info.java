/**
 * What the parts of this module share about a transform: what is sent, and the path it gives. Not
 * API.
 */
@NullMarked
package dev.ghostline.gameplay.internal;

import org.jspecify.annotations.NullMarked;
