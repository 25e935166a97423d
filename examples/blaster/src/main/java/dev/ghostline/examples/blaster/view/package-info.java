/**
 * The window, on libGDX. It reads a client's world and steers one fighter, and decides nothing. All
 * of it runs on the render thread.
 */
@NullMarked
package dev.ghostline.examples.blaster.view;

import org.jspecify.annotations.NullMarked;
