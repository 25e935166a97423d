package dev.ghostline.internal.interest;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;
import java.util.Locale;

/**
 * Puts the verdicts of {@link Interest} into words, going through its tests in its order. It judges
 * nothing anew, so asking disturbs nothing.
 */
final class Verdicts {
  private Verdicts() {}

  static boolean isRelevant(Viewer viewer, Entity entity) {
    Subject subject = viewer.subjects.get(entity);
    return subject != null && viewer.relevant.contains(subject);
  }

  static String explain(Viewer viewer, Entity entity, boolean relevantWithoutPosition) {
    Subject subject = viewer.subjects.get(entity);
    if (subject == null) {
      return entity.root.isEnding()
          ? "It has been destroyed."
          : "It does not replicate: it was spawned locally, or torn off.";
    }
    if (subject.fresh) {
      return "It was spawned in this tick, and is judged at the next send.";
    }
    if (!viewer.player.inLevel && !entity.survivesTravel()) {
      return "The player has not loaded the level yet.";
    }
    if (!viewer.build.has(entity.root.type())) {
      return "The player's build lacks its class.";
    }
    if (entity.owningPlayer() == viewer.player) {
      return "The player owns it.";
    }
    if (entity.isController()) {
      return "It is another player's controller.";
    }
    if (viewer.player.heldBehindMicros > 0) {
      return "The player is a spectator who is held behind, and gets nothing live.";
    }
    if (subject.group.key != null && !viewer.player.groups().contains(subject.group.key)) {
      return "The player is not in its group, " + subject.group.key + ".";
    }
    boolean relevant = isRelevant(viewer, entity);
    Finding byMode = byMode(viewer, subject, relevant, relevantWithoutPosition);
    if (!byMode.passes || entity.exposure.rule() == null) {
      return byMode.text;
    }
    return byMode.text
        + (relevant
            ? " Its relevancy rule admits the player."
            : " But its relevancy rule refuses the player.");
  }

  private record Finding(boolean passes, String text) {}

  private static Finding byMode(
      Viewer viewer, Subject subject, boolean relevant, boolean relevantWithoutPosition) {
    Exposure.Mode mode = subject.entity.exposure.mode();
    Entity owner = subject.entity.owner();
    if (mode == Exposure.Mode.ALWAYS) {
      return new Finding(true, "Its relevancy is ALWAYS.");
    }
    if (mode == Exposure.Mode.OWNER_ONLY) {
      return new Finding(false, "Its relevancy is OWNER_ONLY, and the player does not own it.");
    }
    if (mode == Exposure.Mode.AS_OWNER && owner != null) {
      boolean follows = isRelevant(viewer, owner);
      return new Finding(
          follows,
          "Its relevancy is AS_OWNER, and " + owner + (follows ? " is" : " is not") + " relevant.");
    }
    if (subject.party.key != null && viewer.player.groups().contains(subject.party.key)) {
      return new Finding(
          true, "The player is in " + subject.party.key + ", which it is always near to.");
    }
    if (subject.cell != null) {
      return byDistance(viewer, subject, relevant);
    }
    if (mode == Exposure.Mode.AS_OWNER) {
      return new Finding(
          false, "Its relevancy is AS_OWNER, and it has neither owner nor position.");
    }
    if (subject.group.key != null) {
      return new Finding(true, "The player is in its group, " + subject.group.key + ".");
    }
    return relevantWithoutPosition
        ? new Finding(true, "It has no position, so distance does not limit it.")
        : new Finding(false, "It has no position, and relevantWithoutPosition is off.");
  }

  private static Finding byDistance(Viewer viewer, Subject subject, boolean relevant) {
    if (!viewer.positioned) {
      return new Finding(
          false, "It goes by distance, and the player has no view point or pawn with a position.");
    }
    double distance =
        Math.sqrt(subject.spot.distanceSquared(viewer.spot.x, viewer.spot.y, viewer.spot.z));
    boolean near = SpatialGrid.isNear(viewer, subject.spot, subject.cullDistance, relevant);
    return new Finding(
        near,
        String.format(
            Locale.ROOT,
            "It is %.1f from the player's view point, %s its cull distance of %.1f.",
            distance,
            !near
                ? "beyond"
                : distance <= subject.cullDistance * viewer.scale
                    ? "within"
                    : "in the margin beyond",
            subject.cullDistance * viewer.scale));
  }
}
