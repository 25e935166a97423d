/** The fixed geometry, which the server and every client have without being sent it. */
@NullMarked
package dev.ghostline.examples.blaster.level;

import org.jspecify.annotations.NullMarked;
