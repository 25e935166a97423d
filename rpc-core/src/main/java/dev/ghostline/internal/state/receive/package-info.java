/** Turns a viewer's stream into a client's actors, and runs their hooks in order. */
@NullMarked
package dev.ghostline.internal.state.receive;

import org.jspecify.annotations.NullMarked;
