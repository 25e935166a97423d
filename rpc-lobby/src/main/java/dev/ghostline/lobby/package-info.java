/** The command line of the lobby service for games that players host. */
@NullMarked
package dev.ghostline.lobby;

import org.jspecify.annotations.NullMarked;
