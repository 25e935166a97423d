/** The order of a tick on each side, and how players join and leave. */
@NullMarked
package dev.ghostline.internal.endpoint;

import org.jspecify.annotations.NullMarked;
