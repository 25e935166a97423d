/** The command line of {@code print.jar}. */
@NullMarked
package dev.ghostline.archive.internal.command;

import org.jspecify.annotations.NullMarked;
