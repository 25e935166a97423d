/** Where a game keeps its players and claims, and what it is told of a file. */
@NullMarked
package dev.ghostline.archive.storage;

import org.jspecify.annotations.NullMarked;
