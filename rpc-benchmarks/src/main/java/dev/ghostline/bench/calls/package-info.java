/** One stream of reliable calls over loopback, in Ghostline and in each of its peers. */
@NullMarked
package dev.ghostline.bench.calls;

import org.jspecify.annotations.NullMarked;
