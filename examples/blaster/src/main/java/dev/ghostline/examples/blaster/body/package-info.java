/** A character's 18 hit boxes, and how they are posed. The server records what the clients draw. */
@NullMarked
package dev.ghostline.examples.blaster.body;

import org.jspecify.annotations.NullMarked;
