/**
 * What differs between a JVM, Android and a browser, each behind one small class: word access,
 * cryptography, logging, and the JDK's methods that Android 8 lacks. In a browser, rpc-browser has
 * substitutes for them.
 */
@NullMarked
package dev.ghostline.internal.platform;

import org.jspecify.annotations.NullMarked;
