/** The player's side of a fleet's lobby service. */
@NullMarked
package dev.ghostline.sessions.http;

import org.jspecify.annotations.NullMarked;
