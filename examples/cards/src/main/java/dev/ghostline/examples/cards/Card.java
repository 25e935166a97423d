package dev.ghostline.examples.cards;

import dev.ghostline.annotation.Quantized;
import java.util.UUID;

/** One dealt card. The highest rank takes a trick. A player names it to the server by its id. */
record Card(UUID id, @Quantized(min = 2, max = 14) int rank) {}
