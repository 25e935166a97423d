/**
 * Checks that what worked with the release works with today's jars. Neither version of the library
 * is loaded into this process: it reads their class files, and runs them in child processes.
 */
@NullMarked
package dev.ghostline.compatibility;

import org.jspecify.annotations.NullMarked;
