/** Creates, finds and joins games through a provider; the LAN is the default one. */
@NullMarked
package dev.ghostline.sessions;

import org.jspecify.annotations.NullMarked;
