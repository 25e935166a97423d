package dev.ghostline.gameplay.internal;

import java.util.Arrays;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/**
 * The parents to which a track's samples are relative, over time. Its last place on one parent and
 * its first on the next need not agree in the world, as when only one of them is predicted. That
 * gap is closed gradually.
 */
final class Parents {
  private static final double GLIDE_SECONDS = 0.4;

  /** A track's last sample on one parent lies this long before its first on the next. */
  static final double SWITCH_SECONDS = 1e-5;

  /** The time from one change of parent to the next. */
  private static final class Spell {
    final Placement gap = new Placement();
    @Nullable TransformCore parent;
    double beginsAt = Double.NEGATIVE_INFINITY;
    boolean glides;
    boolean knowsGap;
  }

  /** Newest first. The oldest also stands for all earlier ones. */
  private final Spell[] spells = new Spell[6];

  private final Track track;
  private final Placement parentPlace = new Placement();
  private final Placement first = new Placement();
  private final Quaternionf scratch = new Quaternionf();

  Parents(Track track) {
    this.track = track;
    Arrays.setAll(spells, index -> new Spell());
  }

  @Nullable TransformCore newest() {
    return spells[0].parent;
  }

  /** Gives all of the past to one parent. */
  void reset(@Nullable TransformCore parent) {
    for (Spell spell : spells) {
      spell.parent = parent;
      spell.beginsAt = Double.NEGATIVE_INFINITY;
      spell.glides = false;
    }
  }

  void add(@Nullable TransformCore parent, double time, boolean glides) {
    Spell spell = spells[spells.length - 1];
    System.arraycopy(spells, 0, spells, 1, spells.length - 1);
    spells[0] = spell;
    spell.parent = parent;
    spell.beginsAt = time;
    spell.glides = glides;
    spell.knowsGap = false;
  }

  /** Whether at that time the track's samples are not simply places in the world. */
  boolean matterAt(double time) {
    Spell spell = spells[indexAt(time)];
    return spell.parent != null || time < spell.beginsAt + GLIDE_SECONDS;
  }

  @Nullable TransformCore at(double time) {
    return spells[indexAt(time)].parent;
  }

  private int indexAt(double time) {
    int index = 0;
    while (index < spells.length - 1 && time < spells[index].beginsAt) {
      index++;
    }
    return index;
  }

  /** The place in the world at a time of the track, with the parents as of a view time. */
  void find(double time, double viewTime, double mostAhead, View view, Placement into) {
    int index = indexAt(time);
    Spell spell = spells[index];
    float left = (float) (1 - (time - spell.beginsAt) / GLIDE_SECONDS);
    boolean glides = spell.glides && left > 0 && index < spells.length - 1;
    if (glides && !spell.knowsGap) {
      measureGap(spell, viewTime - (time - spell.beginsAt), view);
    }
    findOn(spell.parent, time, viewTime, mostAhead, view, into);
    if (glides) {
      into.position.fma(left, spell.gap.position);
      into.rotation.premul(scratch.identity().nlerp(spell.gap.rotation, left));
    }
  }

  private void measureGap(Spell spell, double viewTime, View view) {
    find(spell.beginsAt - SWITCH_SECONDS, viewTime, 0, view, spell.gap);
    findOn(spell.parent, spell.beginsAt, viewTime, 0, view, first);
    spell.gap.position.sub(first.position);
    spell.gap.rotation.mul(first.rotation.conjugate());
    spell.knowsGap = view.isOnly();
  }

  private void findOn(
      @Nullable TransformCore parent,
      double time,
      double viewTime,
      double mostAhead,
      View view,
      Placement into) {
    if (parent != null) {
      view.find(parent, viewTime, parentPlace);
    }
    track.sample(time, mostAhead, into);
    if (parent != null) {
      into.putOn(parentPlace);
    }
  }
}
