package dev.ghostline.examples.blaster.body;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.gameplay.rewind.Pose;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PoserTest {
  private final Poser poser = new Poser();
  private final Stance stance = new Stance();
  private final Pose pose = new Pose(Part.SKELETON);

  @Test
  void bothHandsAreOnTheWeaponAtAnyPitchAndPace() {
    stance.foregrip = Stance.LONG_FOREGRIP;
    for (int pitch = -14; pitch <= 14; pitch++) {
      for (int heading = 0; heading < 8; heading++) {
        stance.pitch = pitch / 10f;
        stance.velocity.set(6, 0, 0).rotateY(heading * 0.785f);
        poser.pose(stance, pose);

        assertThat(center(Part.RIGHT_HAND).distance(poser.grip())).isLessThan(0.005f);
        assertThat(leftHandOffTheWeapon()).as("at a pitch of %s", stance.pitch).isLessThan(0.03f);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGestureTakesTheLeftHandAway(Gesture gesture) {
    stance.foregrip = Stance.LONG_FOREGRIP;
    stance.gesture = gesture;
    stance.reach = 1;
    poser.pose(stance, pose);

    assertThat(leftHandOffTheWeapon()).isGreaterThan(0.3f);
  }

  @Test
  void itLeansIntoAStrafe() {
    stance.velocity.set(6, 0, 0);
    poser.pose(stance, pose);

    assertThat(Part.SKELETON.size()).isEqualTo(18);
    assertThat(center(Part.HEAD).x).isGreaterThan(center(Part.PELVIS).x + 0.05f);
  }

  private float leftHandOffTheWeapon() {
    return center(Part.LEFT_HAND)
        .distance(new Vector3f(0, 0, -stance.foregrip).rotate(poser.aim()).add(poser.grip()));
  }

  private Vector3f center(Part part) {
    return pose.center(part.box(), new Vector3f());
  }
}
