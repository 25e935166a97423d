/** Identity, ownership and lifetime of actors, which the engine knows only as entities. */
@NullMarked
package dev.ghostline.internal.world;

import org.jspecify.annotations.NullMarked;
