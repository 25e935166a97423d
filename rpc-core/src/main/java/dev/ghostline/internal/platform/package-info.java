/**
 * What differs between a JVM, Android and a browser, each behind one small class: word access,
 * cryptography, logging, and the JDK's methods that Android 8 lacks. A port replaces only these.
 */
@NullMarked
package dev.ghostline.internal.platform;

import org.jspecify.annotations.NullMarked;
