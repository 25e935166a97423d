/** Admission: cookies, the fair queue for key agreement, and both ends of the handshake. */
@NullMarked
package dev.ghostline.internal.handshake;

import org.jspecify.annotations.NullMarked;
