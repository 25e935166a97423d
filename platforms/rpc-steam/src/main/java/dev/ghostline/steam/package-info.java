/** Sessions on Steam's lobbies, and a transport on its peer-to-peer packets. */
@NullMarked
package dev.ghostline.steam;

import org.jspecify.annotations.NullMarked;
