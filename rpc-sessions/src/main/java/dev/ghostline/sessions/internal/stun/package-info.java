/** A small client of STUN (RFC 8489) and TURN (RFC 8656), with no sockets, threads or clock. */
@NullMarked
package dev.ghostline.sessions.internal.stun;

import org.jspecify.annotations.NullMarked;
