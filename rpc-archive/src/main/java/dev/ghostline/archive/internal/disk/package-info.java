/** Replaces files so that no crash leaves half of one. */
@NullMarked
package dev.ghostline.archive.internal.disk;

import org.jspecify.annotations.NullMarked;
