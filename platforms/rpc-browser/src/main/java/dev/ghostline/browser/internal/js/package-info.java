/** The calls into {@code ghostline.js}, which has the sockets, the timers and the cryptography. */
@NullMarked
package dev.ghostline.browser.internal.js;

import org.jspecify.annotations.NullMarked;
