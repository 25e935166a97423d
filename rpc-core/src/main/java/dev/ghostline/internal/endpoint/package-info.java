/** What a server and a client share: the phases of a tick, and a connection's packets. */
@NullMarked
package dev.ghostline.internal.endpoint;

import org.jspecify.annotations.NullMarked;
