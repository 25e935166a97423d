package dev.ghostline.internal.state.model;

import java.util.List;

/** The slots of a row: those that its mask shows of the actor's packed parts, end to end. */
public final class RowShape {
  public final Projection[] parts;
  public final int[] widths;

  /** Neighbouring slots with the same number here tend to change by similar amounts. */
  public final int[] groups;

  /** Those of a new row, and those that any row of this shape has needed so far. */
  final Columns firstColumns;

  Columns widestColumns;

  RowShape(List<Projection> projections) {
    parts = projections.toArray(new Projection[0]);
    widths = new int[projections.stream().mapToInt(part -> part.slots.length).sum()];
    groups = new int[widths.length];
    int next = 0;
    int firstGroup = 0;
    for (Projection part : parts) {
      for (int slot : part.slots) {
        widths[next] = part.layout.widths[slot];
        groups[next++] = firstGroup + part.layout.groups[slot];
      }
      firstGroup += part.layout.widths.length;
    }
    firstColumns = Columns.allFixed(widths.length);
    widestColumns = firstColumns;
  }
}
