/** Where properties lie, who may see them, and the versions that both ends keep. */
@NullMarked
package dev.ghostline.internal.state.model;

import org.jspecify.annotations.NullMarked;
