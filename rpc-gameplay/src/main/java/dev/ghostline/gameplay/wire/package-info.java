/** Sends JOML's vectors and quaternions. */
@NullMarked
package dev.ghostline.gameplay.wire;

import org.jspecify.annotations.NullMarked;
