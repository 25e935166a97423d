package dev.ghostline.behaviour;

import dev.ghostline.Networked;
import java.util.List;

/** One side's handle on a record, shared by all sides, of who did what. A service. */
record Journal(String side, List<String> lines) {
  static void note(Networked where, String what) {
    Journal journal = where.world().service(Journal.class);
    journal.lines.add(journal.side + " " + what);
  }
}
