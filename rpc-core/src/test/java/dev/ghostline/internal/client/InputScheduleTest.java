package dev.ghostline.internal.client;

import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputScheduleTest {
  private static final long SERVER_TICK_NS = SECOND / 30;

  private final InputSchedule schedule = new InputSchedule();
  private long nowNs;

  @ParameterizedTest
  @CsvSource({
    "60, 30, 30",
    "144, 30, 30",
    "60, 40, 40",
    "1000, 20, 20",
    "60, 60, 60",
    "20, 60, 20"
  })
  void thereIsOneTurnForEachTickOfTheSlowerSide(int clientHertz, int serverHertz, int expected) {
    Random random = new Random(1);
    int turns = 0;
    for (int tick = 0; tick < 10 * clientHertz; tick++) {
      nowNs = tick * SECOND / clientHertz + random.nextLong(SECOND / clientHertz / 10);
      boolean due = schedule.isDue(nowNs, SECOND / serverHertz);
      assertThat(schedule.isDue(nowNs + 1, SECOND / serverHertz)).isEqualTo(due);
      assertThat(schedule.onSend(nowNs)).isEqualTo(!due);
      turns += due ? 1 : 0;
    }
    assertThat(turns).isBetween(10 * expected - 1, 10 * expected + 1);
  }

  @Test
  void answersWaitOnlyWhileTheGameAsks() {
    assertThat(schedule.onSend(0)).isFalse();
    assertThat(tick(MILLISECOND)).isTrue();
    assertThat(tick(MILLISECOND)).isFalse();
    assertThat(schedule.onSend(nowNs + MILLISECOND)).isTrue();
    assertThat(schedule.onSend(nowNs + SERVER_TICK_NS)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(longs = {3600 * SECOND, -3600 * SECOND})
  void aJumpOfTheClockCausesNeitherABurstNorASilence(long jumpNs) {
    tick(MILLISECOND);
    assertThat(tick(jumpNs)).isTrue();
    int turns = 0;
    for (int i = 0; i < 100; i++) {
      turns += tick(MILLISECOND) ? 1 : 0;
    }
    assertThat(turns).isEqualTo(3);
  }

  private boolean tick(long elapsedNs) {
    nowNs += elapsedNs;
    boolean due = schedule.isDue(nowNs, SERVER_TICK_NS);
    schedule.onSend(nowNs);
    return due;
  }
}
