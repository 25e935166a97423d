/** Lets an owner act at once, and reconciles that with what the server decides. */
@NullMarked
package dev.ghostline.gameplay.prediction;

import org.jspecify.annotations.NullMarked;
