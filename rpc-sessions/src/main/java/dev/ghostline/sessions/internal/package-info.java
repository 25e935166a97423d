/** What the lobby service and its clients share. Not for games. */
@NullMarked
package dev.ghostline.sessions.internal;

import org.jspecify.annotations.NullMarked;
