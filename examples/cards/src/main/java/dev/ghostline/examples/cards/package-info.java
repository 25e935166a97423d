/** Many card tables in one server. A group hides each table, and a condition hides each hand. */
@NullMarked
package dev.ghostline.examples.cards;

import org.jspecify.annotations.NullMarked;
