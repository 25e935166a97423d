package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.Quantized;

/**
 * One step of a player's controls. The trigger travels here rather than in a call of its own, so a
 * shot is repeated in every packet, and is judged from where the shooter stood.
 */
record Input(
    @Quantized(min = -1, max = 1, precision = 0.125) float forward,
    @Quantized(min = -1, max = 1, precision = 0.125) float strafe,
    @Quantized(min = -3.1416, max = 3.1416, precision = 0.0004) float yaw,
    @Quantized(min = -1.45, max = 1.45, precision = 0.0004) float pitch,
    boolean jump,
    boolean aim,
    boolean secondSlot,
    Order order) {}
