/**
 * Turns actors into exact records and back: for regions that unload, and for rpc-archive's saves.
 */
@NullMarked
package dev.ghostline.internal.keep;

import org.jspecify.annotations.NullMarked;
