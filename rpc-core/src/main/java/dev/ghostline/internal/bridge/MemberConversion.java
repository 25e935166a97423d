package dev.ghostline.internal.bridge;

import java.util.stream.IntStream;

/** Converts the components of a record, or the arguments of a call, whose order may differ. */
final class MemberConversion implements Conversion {
  private final Conversion[] bySource;
  private final int[] sourceOfTarget;
  private final Conversion[] byTarget;
  private final boolean keepsOrder;

  /**
   * Takes a conversion for each member of either side.
   *
   * @param bySource each reads one member, whether or not the target has it
   * @param sourceOfTarget -1 for a member that the source lacks
   * @param byTarget each writes one member: from the source, or as its default
   */
  MemberConversion(Conversion[] bySource, int[] sourceOfTarget, Conversion[] byTarget) {
    this.bySource = bySource;
    this.sourceOfTarget = sourceOfTarget;
    this.byTarget = byTarget;
    int[] kept = IntStream.of(sourceOfTarget).filter(source -> source >= 0).toArray();
    keepsOrder = IntStream.range(1, kept.length).allMatch(i -> kept[i - 1] < kept[i]);
  }

  @Override
  public void apply(ValueSource in, ValueSink out) {
    if (out.isDiscarding()) {
      skip(0, bySource.length, in, out);
    } else if (keepsOrder) {
      applyInOrder(in, out);
    } else {
      reorder(in, out);
    }
  }

  private void skip(int from, int to, ValueSource in, ValueSink out) {
    for (int source = from; source < to; source++) {
      out.discard(bySource[source], in);
    }
  }

  private void applyInOrder(ValueSource in, ValueSink out) {
    int next = 0;
    for (int target = 0; target < byTarget.length; target++) {
      if (sourceOfTarget[target] >= 0) {
        skip(next, sourceOfTarget[target], in, out);
        next = sourceOfTarget[target] + 1;
      }
      byTarget[target].apply(in, out);
    }
    skip(next, bySource.length, in, out);
  }

  /**
   * A first pass finds where each member starts. It never reorders, so nested records cost no more
   * than their depth times their size.
   */
  private void reorder(ValueSource in, ValueSink out) {
    int first = in.marks.size();
    for (Conversion member : bySource) {
      in.marks.add(in.position());
      out.discard(member, in);
    }
    int end = in.position();
    for (int target = 0; target < byTarget.length; target++) {
      if (sourceOfTarget[target] >= 0) {
        in.seek(in.marks.getInt(first + sourceOfTarget[target]));
      }
      byTarget[target].apply(in, out);
    }
    in.seek(end);
    in.marks.size(first);
  }
}
