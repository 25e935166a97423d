/** Time, token buckets and lists of listeners, which every layer shares. */
@NullMarked
package dev.ghostline.internal.util;

import org.jspecify.annotations.NullMarked;
