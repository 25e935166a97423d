/**
 * Players without a person. A bot is an ordinary client, and knows only what the server sends it.
 */
@NullMarked
package dev.ghostline.examples.blaster.bots;

import org.jspecify.annotations.NullMarked;
