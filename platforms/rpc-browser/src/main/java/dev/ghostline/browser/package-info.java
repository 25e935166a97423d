/** Runs a game's client in a browser, compiled to Wasm GC by TeaVM. */
@NullMarked
package dev.ghostline.browser;

import org.jspecify.annotations.NullMarked;
