/**
 * The listener's sockets, handshakes and limits. Unless a class says otherwise, it belongs to the
 * listener's thread.
 */
@NullMarked
package dev.ghostline.web.internal;

import org.jspecify.annotations.NullMarked;
