/**
 * Bad networks on demand: a seeded simulator in virtual time, and a wrapper that spoils a real
 * transport. Nothing here starts a thread or reads the wall clock.
 */
@NullMarked
package dev.ghostline.testing;

import org.jspecify.annotations.NullMarked;
