/** Runs inside TeaVM's compiler, which finds these classes as services. */
@NullMarked
package dev.ghostline.browser.internal.compiler;

import org.jspecify.annotations.NullMarked;
