package dev.ghostline.archive;

import java.time.Duration;

/**
 * A moment that the game named while it was recorded, such as a kill. Immutable.
 *
 * @param name a stranger's text if the file is, so show it as text
 * @param time from the start of the replay
 */
public record Mark(String name, Duration time) {}
