/**
 * What generated code calls. Games do not use it directly, but their jars hold stubs that do, so it
 * stays compatible like the rest.
 */
@NullMarked
package dev.ghostline.spi;

import org.jspecify.annotations.NullMarked;
