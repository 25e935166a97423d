/** A server's tick, and how players join and leave. */
@NullMarked
package dev.ghostline.internal.server;

import org.jspecify.annotations.NullMarked;
