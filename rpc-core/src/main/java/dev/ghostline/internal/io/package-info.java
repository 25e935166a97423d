/** Reading and writing bits and text, and checking what a peer sent. */
@NullMarked
package dev.ghostline.internal.io;

import org.jspecify.annotations.NullMarked;
