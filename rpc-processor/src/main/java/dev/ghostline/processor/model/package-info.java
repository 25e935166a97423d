/** What is known of a networked class, and helpers over the compiler's elements. */
@NullMarked
package dev.ghostline.processor.model;

import org.jspecify.annotations.NullMarked;
