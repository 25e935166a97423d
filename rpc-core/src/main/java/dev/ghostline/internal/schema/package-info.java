/** The table of classes on which the two ends agree, and how they come to agree on it. */
@NullMarked
package dev.ghostline.internal.schema;

import org.jspecify.annotations.NullMarked;
