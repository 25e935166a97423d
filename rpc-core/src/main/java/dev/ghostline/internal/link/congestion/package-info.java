/** Congestion control: how fast a connection may send. */
@NullMarked
package dev.ghostline.internal.link.congestion;

import org.jspecify.annotations.NullMarked;
