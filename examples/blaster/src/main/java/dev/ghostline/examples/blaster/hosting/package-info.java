/** Puts servers, lobbies and bots together, with no display. */
@NullMarked
package dev.ghostline.examples.blaster.hosting;

import org.jspecify.annotations.NullMarked;
