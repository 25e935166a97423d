/** The command line of Blaster, an arena shooter. */
@NullMarked
package dev.ghostline.examples.blaster;

import org.jspecify.annotations.NullMarked;
