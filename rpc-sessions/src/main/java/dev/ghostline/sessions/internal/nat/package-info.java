/**
 * Finds and keeps a path between a host and a guest behind routers, with no sockets, threads or
 * clock. docs/protocol-paths.md has the method.
 */
@NullMarked
package dev.ghostline.sessions.internal.nat;

import org.jspecify.annotations.NullMarked;
