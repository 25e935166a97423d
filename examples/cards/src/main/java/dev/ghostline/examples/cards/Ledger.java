package dev.ghostline.examples.cards;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Stands for the game's database. Actors reach it as a service. */
final class Ledger {
  private final Map<String, Integer> winners = new TreeMap<>();

  void record(String table, int winningSeat) {
    winners.put(table, winningSeat);
  }

  /** The winning seat of each table that has finished. */
  Map<String, Integer> winners() {
    return Collections.unmodifiableMap(winners);
  }
}
