/** The layout, numbering and sealing of a connection's packets. */
@NullMarked
package dev.ghostline.internal.link.packet;

import org.jspecify.annotations.NullMarked;
