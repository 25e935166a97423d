/**
 * What a server does with saves: capturing and restoring its world and its players, and putting
 * them on the disk in order.
 */
@NullMarked
package dev.ghostline.archive.internal.vault;

import org.jspecify.annotations.NullMarked;
