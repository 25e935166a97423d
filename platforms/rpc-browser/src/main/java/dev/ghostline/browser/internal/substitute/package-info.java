/**
 * What TeaVM compiles in place of a class that it lacks or cannot use: {@code BrowserX} for {@code
 * X}. Each has only the members that a client needs. A page has one thread.
 */
@NullMarked
package dev.ghostline.browser.internal.substitute;

import org.jspecify.annotations.NullMarked;
