/**
 * The format of a save: writing it, reading it, and fitting it to today's classes. It holds no game
 * object.
 */
@NullMarked
package dev.ghostline.archive.internal.save;

import org.jspecify.annotations.NullMarked;
