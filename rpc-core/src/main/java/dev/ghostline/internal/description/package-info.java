/** What a build sends, as data that needs none of its classes; and that data as text. */
@NullMarked
package dev.ghostline.internal.description;

import org.jspecify.annotations.NullMarked;
