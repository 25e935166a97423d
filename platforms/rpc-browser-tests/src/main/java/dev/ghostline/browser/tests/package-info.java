/**
 * A game with every wire type and a predicted walker, whose client runs on a JVM and in a browser
 * alike.
 */
@NullMarked
package dev.ghostline.browser.tests;

import org.jspecify.annotations.NullMarked;
