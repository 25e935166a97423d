/** What a game works with: actors, worlds, servers and clients. */
@NullMarked
package dev.ghostline;

import org.jspecify.annotations.NullMarked;
