package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetObserver;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.marshal.Quantizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuantizedTest {
  record Spot(float x, double y) {}

  @NetClass
  abstract static class Gauge extends Actor {
    @Replicated
    @Quantized(min = -1, max = 1, precision = 0.01)
    float rough;

    @Replicated(onRep = "onRep_exact")
    float exact;

    int changes;

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Integer> whole(@Quantized(min = -100, max = 100) int value);

    @Server(reliable = true, withValidation = false)
    abstract void many(@Quantized(min = -100, max = 100) int[] values);

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Double> real(
        @Quantized(min = -0.7, max = 12.34, precision = 0.3) double value);

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Spot> spot(
        @Quantized(min = 0, max = 10, precision = 0.5) Spot value);

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Float> single(
        @Quantized(min = -0.7, max = 0.7, precision = 0.3) float value);

    float single_Implementation(float value) {
      return value;
    }

    int whole_Implementation(int value) {
      return value;
    }

    void many_Implementation(int[] values) {}

    double real_Implementation(double value) {
      return value;
    }

    Spot spot_Implementation(Spot value) {
      return value;
    }

    void onRep_exact() {
      changes++;
    }
  }

  private final List<Integer> callBytes = new ArrayList<>();

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Gauge.class);

  private final Gauge gauge = two.spawn(Gauge.class, two.annPlayer);
  private final Gauge copy = two.atAnn(gauge);

  @BeforeEach
  void countBytes() {
    two.server.observe(
        new NetObserver() {
          @Override
          public void onCallReceived(
              Networked target, String method, PlayerController player, int bytes) {
            callBytes.add(bytes);
          }
        });
  }

  private <T> T arrived(CompletableFuture<T> result) {
    two.game.runUntil(result::isDone);
    return result.join();
  }

  @Test
  void anIntFromMinusToPlusAHundredTakesEightBitsAndIsExact() {
    copy.many(new int[200]);
    copy.many(new int[1000]);
    for (int value = -100; value <= 100; value++) {
      assertThat(arrived(copy.whole(value))).isEqualTo(value);
    }

    assertThat(callBytes.get(1) - callBytes.get(0)).isEqualTo(800);
    assertThat(callBytes.subList(2, callBytes.size())).containsOnly(1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -0.7, 12.34})
  void zeroAndTheBoundsAreExactEvenOffTheGrid(double value) {
    assertThat(arrived(copy.real(value))).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(floats = {0, -0.7f, 0.7f})
  void soAreTheyAsFloatsWhichFallJustInsideTheRange(float value) {
    assertThat(arrived(copy.single(value))).isEqualTo(value);
  }

  @Test
  void anyOtherValueMovesByAtMostHalfAStepAndAlikeWhenTheCallIsLocal() {
    for (double value : new Random(3).doubles(300, -0.7, 12.34).toArray()) {
      assertThat(arrived(copy.real(value)))
          .isCloseTo(value, within(0.15))
          .isEqualTo(gauge.real(value).join());
    }
  }

  @Test
  void thePromisesHoldForAnyRange() {
    Random random = new Random(4);
    for (int round = 0; round < 5000; round++) {
      double min = random.nextInt(-2000, 1000) / 100.0;
      double max = min + random.nextInt(1, 3000) / 100.0;
      double precision = random.nextInt(1, 500) / 100.0;
      Quantizer quantizer = Quantizer.of(min, max, precision);
      double value = random.nextDouble(min, max);

      for (double exact : List.of(min, max, min < -0.001 && max > 0.001 ? 0 : min)) {
        assertThat(quantizer.decode(quantizer.encode(exact))).isEqualTo(exact);
        assertThat((float) quantizer.decode(quantizer.encode((float) exact)))
            .isEqualTo((float) exact);
      }
      assertThat(quantizer.decode(quantizer.encode(value)))
          .isCloseTo(value, within(precision * 0.500001));
    }
  }

  @Test
  void outOfRangeBecomesTheNearerBoundAndNanZero() {
    assertThat(arrived(copy.whole(Integer.MIN_VALUE))).isEqualTo(-100);
    assertThat(arrived(copy.whole(101))).isEqualTo(100);
    assertThat(arrived(copy.real(Double.POSITIVE_INFINITY))).isEqualTo(12.34);
    assertThat(arrived(copy.real(-5))).isEqualTo(-0.7);
    assertThat(arrived(copy.real(Double.NaN))).isZero();
  }

  @Test
  void itReachesTheNumbersInsideARecord() {
    assertThat(arrived(copy.spot(new Spot(1.3f, 99)))).isEqualTo(new Spot(1.5f, 10));
  }

  @Test
  void aPropertyThatBecomesNanIsSentOnceAndRecovers() {
    long idle = bytesInTwoSeconds();
    gauge.rough = Float.NaN;
    gauge.exact = Float.NaN;
    two.settle();

    // A keepalive more or less, where a dirty property would cost a packet every tick.
    assertThat(bytesInTwoSeconds()).isLessThan(idle + 200);
    assertThat(copy.exact).isNaN();
    assertThat(copy.rough).isZero();

    gauge.rough = 0.5f;
    gauge.exact = 2;
    two.settle();
    assertThat(List.of(copy.rough, copy.exact)).containsExactly(0.5f, 2f);
    assertThat(copy.changes).isEqualTo(2);
  }

  private long bytesInTwoSeconds() {
    long before = two.server.stats().bytesSent();
    two.settle();
    return two.server.stats().bytesSent() - before;
  }
}
