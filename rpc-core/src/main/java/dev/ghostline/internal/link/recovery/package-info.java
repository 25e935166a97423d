/** Acknowledgements, the round trip, and loss detection. */
@NullMarked
package dev.ghostline.internal.link.recovery;

import org.jspecify.annotations.NullMarked;
