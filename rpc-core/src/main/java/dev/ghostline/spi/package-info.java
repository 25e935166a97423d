/**
 * What generated code calls. Of all this a game needs only {@link dev.ghostline.spi.Packer}. But
 * its jars hold stubs that use the rest, so what is deprecated here stays compatible too.
 */
@NullMarked
package dev.ghostline.spi;

import org.jspecify.annotations.NullMarked;
