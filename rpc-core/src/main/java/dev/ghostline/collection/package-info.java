/** Collections that replicate only what changed, and tell clients of each change. */
@NullMarked
package dev.ghostline.collection;

import org.jspecify.annotations.NullMarked;
