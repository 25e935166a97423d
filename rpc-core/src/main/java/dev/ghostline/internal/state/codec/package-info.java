/** State as bits: deltas of slots, and journals of edits for values of variable size. */
@NullMarked
package dev.ghostline.internal.state.codec;

import org.jspecify.annotations.NullMarked;
