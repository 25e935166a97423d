/** A fleet in small: a lobby service, a server for Agones, and a bot that finds it and plays. */
@NullMarked
package dev.ghostline.examples.fleet;

import org.jspecify.annotations.NullMarked;
