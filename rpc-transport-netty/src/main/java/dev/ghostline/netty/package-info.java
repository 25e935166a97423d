/**
 * Moves datagrams over UDP. An event loop receives them into a queue that the game thread polls, in
 * batches under load ({@code SocketDrain}); sends go straight from the caller's thread to the
 * socket. {@code SocketSet} picks that socket.
 */
@NullMarked
package dev.ghostline.netty;

import org.jspecify.annotations.NullMarked;
