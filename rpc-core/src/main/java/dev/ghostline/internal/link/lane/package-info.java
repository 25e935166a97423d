/** Messages on reliable, ordered lanes and on the unreliable one, with flow control. */
@NullMarked
package dev.ghostline.internal.link.lane;

import org.jspecify.annotations.NullMarked;
