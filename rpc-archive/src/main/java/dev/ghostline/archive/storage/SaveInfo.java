package dev.ghostline.archive.storage;

import dev.ghostline.Schema;
import dev.ghostline.World;
import java.time.Instant;

/**
 * When and where a save was made. Immutable.
 *
 * @param serverTime the {@link World#serverTime()} of its tick. A restore leaves the clock alone,
 *     so a deadline that was saved moves by the present time less this one.
 * @param writtenAt the same moment by the machine's calendar
 * @param level the {@link World#level()}
 * @param version the game's, from {@link Schema#withVersion}; empty if it gave none
 */
public record SaveInfo(double serverTime, Instant writtenAt, String level, String version) {}
