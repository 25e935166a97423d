/** The contract that every session provider must keep, as checks for any test framework. */
@NullMarked
package dev.ghostline.sessions.testing;

import org.jspecify.annotations.NullMarked;
