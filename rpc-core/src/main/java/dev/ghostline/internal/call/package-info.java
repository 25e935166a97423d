/** Calls: where each one goes, the checks on its arrival, and its result. */
@NullMarked
package dev.ghostline.internal.call;

import org.jspecify.annotations.NullMarked;
