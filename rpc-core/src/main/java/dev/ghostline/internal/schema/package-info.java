/** The table of classes on which the two ends agree. */
@NullMarked
package dev.ghostline.internal.schema;

import org.jspecify.annotations.NullMarked;
