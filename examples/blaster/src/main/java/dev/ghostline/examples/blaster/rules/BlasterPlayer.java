package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.gameplay.match.PlayerState;
import dev.ghostline.gameplay.rewind.Pose;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What lasts from one of a player's lives to the next. */
@NetClass
public abstract class BlasterPlayer extends PlayerState {
  /** One box of a pose. */
  record Box(
      @Quantized(min = -64, max = 64, precision = 0.005) Vector3f center, Quaternionf rotation) {}

  /** On this player's own client. */
  public final Claims claims = new Claims();

  @Replicated int defeats;
  @Replicated boolean highPing;
  boolean watchesRewind;

  BlasterPlayer() {}

  /** How often they have been eliminated in this match. */
  public int defeats() {
    return defeats;
  }

  /** Whether their ping has turned rewind off for them. */
  public boolean hasHighPing() {
    return highPing;
  }

  /** Their pawn. */
  public @Nullable Fighter fighter() {
    return (Fighter) pawn();
  }

  @Override
  protected void onReset() {
    defeats = 0;
  }

  /** Asks for the boxes that each shot is judged against, which go to {@link Effects#rewound}. */
  @Server(reliable = true, withValidation = false)
  public abstract void serverWatchRewind(boolean watch);

  void serverWatchRewind_Implementation(boolean watch) {
    watchesRewind = watch;
  }

  @Client(reliable = true, postAttached = false)
  abstract void clientHitConfirmed(
      @Quantized(min = 0, max = Shot.SERIALS - 1) int serial, boolean head);

  void clientHitConfirmed_Implementation(int serial, boolean head) {
    claims.confirm(serial);
    world().service(Effects.class).hitConfirmed(head);
  }

  void showRewound(Pose pose, boolean hit) {
    clientRewound(
        Part.ALL.stream()
            .map(
                part ->
                    new Box(
                        pose.center(part.box(), new Vector3f()),
                        pose.rotation(part.box(), new Quaternionf())))
            .toList(),
        hit);
  }

  @Client(reliable = false)
  abstract void clientRewound(@MaxLength(18) List<Box> boxes, boolean hit);

  void clientRewound_Implementation(List<Box> boxes, boolean hit) {
    Pose pose = new Pose(Part.SKELETON);
    for (int i = 0; i < boxes.size(); i++) {
      pose.set(i, boxes.get(i).center(), boxes.get(i).rotation());
    }
    world().service(Effects.class).rewound(pose, hit);
  }
}
