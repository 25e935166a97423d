/**
 * Matches the classes of two builds, and converts encoded values between them in both directions.
 * It works on descriptions alone, so the older classes need not exist any more.
 */
@NullMarked
package dev.ghostline.internal.bridge;

import org.jspecify.annotations.NullMarked;
