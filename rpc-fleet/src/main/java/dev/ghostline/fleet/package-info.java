/**
 * Runs many servers: a directory in Redis, a lobby service, tickets and Agones. Not for a player's
 * machine.
 */
@NullMarked
package dev.ghostline.fleet;

import org.jspecify.annotations.NullMarked;
