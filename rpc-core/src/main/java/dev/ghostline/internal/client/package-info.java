/** A client's tick, its one connection, and its estimate of the server's clock. */
@NullMarked
package dev.ghostline.internal.client;

import org.jspecify.annotations.NullMarked;
