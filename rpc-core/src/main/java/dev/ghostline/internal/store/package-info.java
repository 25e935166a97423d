/** The entries behind the replicated collections, which the game and the engine both reach. */
@NullMarked
package dev.ghostline.internal.store;

import org.jspecify.annotations.NullMarked;
