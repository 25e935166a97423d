package dev.ghostline.examples.blaster.rules;

/**
 * A shot that the server has accepted. It may outlive both the fighter and the player.
 *
 * @param player who scores by it
 * @param fighter who fired it
 * @param shot what they fired
 * @param time the moment at which it is judged to have left the weapon
 * @param lag how long before the server's present that was, when the shot came
 */
record Attack(BlasterPlayer player, Fighter fighter, Shot shot, double time, double lag) {}
