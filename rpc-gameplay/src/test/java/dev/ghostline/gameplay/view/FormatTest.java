package dev.ghostline.gameplay.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Relevancy;
import dev.ghostline.gameplay.interpolation.Axes;
import java.util.SplittableRandom;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest extends ViewFixture {
  private final Thing thing =
      world.spawn(Thing.class, null, it -> it.setRelevancy(Relevancy.ALWAYS));
  private final Thing copy = await(thing);

  @Test
  void aFarPositionArrives() {
    thing.moveTo(2_000_000);
    run(1);
    assertThat(copy.x()).isEqualTo(2_000_000);
  }

  @Test
  void aPositionOutOfRangeIsRefusedAndChangesNothing() {
    assertThatThrownBy(() -> thing.moveTo(1e20f)).hasMessageContaining("outside its range");
    thing.transform.setRange(100);
    thing.moveTo(-100);
    assertThatThrownBy(() -> thing.moveTo(101)).hasMessageContaining("range of ±100");
    assertThatThrownBy(() -> thing.transform.setRange(50)).hasMessageContaining("range of ±50");
    assertThatThrownBy(() -> thing.transform.setPrecision(0)).hasMessageContaining("precision");
    assertThatThrownBy(() -> thing.transform.setScale(new Vector3f(-2e6f, 1, 1)))
        .hasMessageContaining("scale");
    run(1);
    assertThat(copy.x()).isEqualTo(-100);
  }

  @ParameterizedTest
  @CsvSource({"0.00001, 1.23457", "0.5, 1", "0.002, 1.234"})
  void theServersPrecisionCounts(double precision, float expected) {
    thing.moveTo(1.234567f);
    thing.transform.setPrecision(precision);
    run(1);
    assertThat(copy.x()).isEqualTo(expected);
  }

  @Test
  void whatAnOwnerSetsIsNotSentAndSoHasNoRange() {
    thing.setOwner(player);
    game.runUntil(copy::isLocallyOwned);
    copy.moveTo(-6e35f);
    assertThat(copy.x()).isEqualTo(-6e35f);
  }

  @Test
  void aScaleIsBlendedLikeAPosition() {
    double zero = world.serverTime();
    world.afterTick(
        () -> thing.transform.setScale(new Vector3f((float) (world.serverTime() - zero), 2, -1)));
    run(1);
    run(
        1,
        () ->
            assertThat(copy.transform.scale().distance((float) (clock.time() - zero), 2, -1))
                .isLessThan(0.001f));
  }

  @Test
  void whatA2dGameLacksIsNotSent() {
    SplittableRandom noise = new SplittableRandom(1);
    world.afterTick(
        () ->
            thing.transform.set(
                new Vector3f((float) world.serverTime(), 4, noise.nextFloat()),
                new Quaternionf().rotationZ(1).rotateX(noise.nextFloat() / 10)));
    long whole = bytesInASecond();
    thing.transform.setAxes(Axes.XY);
    assertThat(bytesInASecond()).isLessThan(whole - 3 * 60);
    assertThat(copy.transform.position().y()).isEqualTo(4);
    assertThat(copy.transform.position().z()).isZero();
    assertThat(copy.transform.rotation().equals(new Quaternionf().rotationZ(1), 0.001f)).isTrue();
  }

  private long bytesInASecond() {
    run(1);
    long before = game.transportOf(game.server()).bytesSent();
    run(1);
    return game.transportOf(game.server()).bytesSent() - before;
  }
}
