/** What generated code calls. Games do not use it directly. */
@NullMarked
package dev.ghostline.spi;

import org.jspecify.annotations.NullMarked;
