/** Checks networked classes and generates their stubs, at build time. */
@NullMarked
package dev.ghostline.processor;

import org.jspecify.annotations.NullMarked;
