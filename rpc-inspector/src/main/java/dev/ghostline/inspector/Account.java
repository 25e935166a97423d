package dev.ghostline.inspector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The traffic of one player, line by line. Game thread. */
final class Account {
  /** Kept as text, so that a drop can still name a player who has left. */
  String name;

  /** What the game called the player when {@link #name} was made. */
  @Nullable String givenName;

  private @Nullable Tally[] tallies = {};
  private Incidents.@Nullable Drops[] drops = {};

  Account(String name) {
    this.name = name;
  }

  Tally tally(Line line) {
    Tally tally = line.index() < tallies.length ? tallies[line.index()] : null;
    return tally == null ? open(line.index()) : tally;
  }

  private Tally open(int index) {
    if (index >= tallies.length) {
      tallies = Arrays.copyOf(tallies, index + 8);
    }
    Tally tally = new Tally();
    tallies[index] = tally;
    return tally;
  }

  /** The first of its runs of drops on a line. */
  Incidents.@Nullable Drops drops(Line line) {
    return line.index() < drops.length ? drops[line.index()] : null;
  }

  void setDrops(Line line, Incidents.Drops first) {
    if (line.index() >= drops.length) {
      drops = Arrays.copyOf(drops, line.index() + 1);
    }
    drops[line.index()] = first;
  }

  /** Adds each line to its place in {@code sums}. */
  void addTo(@Nullable Tally[] sums) {
    for (int i = 0; i < tallies.length; i++) {
      Tally tally = tallies[i];
      if (tally != null) {
        Tally sum = sums[i];
        if (sum == null) {
          sum = new Tally();
          sums[i] = sum;
        }
        sum.add(tally);
      }
    }
  }

  /** Takes over the counts of an account that is being closed. */
  void absorb(Account other) {
    tallies = Arrays.copyOf(tallies, Math.max(tallies.length, other.tallies.length));
    other.addTo(tallies);
  }

  Tally total() {
    Tally total = new Tally();
    for (Tally tally : tallies) {
      if (tally != null) {
        total.add(tally);
      }
    }
    return total;
  }
}
