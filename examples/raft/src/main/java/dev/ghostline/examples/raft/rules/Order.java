package dev.ghostline.examples.raft.rules;

/**
 * An action on its way to the server.
 *
 * @param target the seat or the tile, and otherwise 0
 */
public record Order(Action action, Item item, int target) {}
