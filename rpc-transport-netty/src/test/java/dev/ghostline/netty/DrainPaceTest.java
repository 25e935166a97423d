package dev.ghostline.netty;

import static dev.ghostline.netty.DrainPace.LONG_PAUSE_NS;
import static dev.ghostline.netty.DrainPace.NO_PAUSE;
import static dev.ghostline.netty.DrainPace.SHORT_PAUSE_NS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DrainPaceTest {
  /** What Linux grants unless {@code net.core.rmem_max} is raised. */
  private static final int SMALL_BUFFER = 212_992;

  private static final long SECOND_NS = 1_000_000_000;

  // The clock wraps around during each test.
  private long nowNs = Long.MAX_VALUE - SECOND_NS / 2;
  private DrainPace pace = new DrainPace(SMALL_BUFFER, nowNs);
  private long pauseNs = NO_PAUSE;

  /** Lets datagrams come evenly for a second, and returns the pauses in their order. */
  private Set<Long> offer(int perSecond) {
    Set<Long> pauses = new LinkedHashSet<>();
    long read = 0;
    for (long passedNs = 0; passedNs < SECOND_NS; ) {
      long stepNs = pauseNs == NO_PAUSE ? SECOND_NS / perSecond : pauseNs;
      passedNs += stepNs;
      nowNs += stepNs;
      int count = (int) (passedNs * perSecond / SECOND_NS - read);
      read += count;
      pace.onRead(count);
      if (pauseNs != NO_PAUSE) {
        pace.onTimer(count);
      }
      pauseNs = pace.decide(nowNs);
      pauses.add(pauseNs);
    }
    return pauses;
  }

  @Test
  void aClientAtItsFullRateIsWokenForEachDatagram() {
    assertThat(offer(850)).containsExactly(NO_PAUSE);
  }

  @Test
  void batchingBeginsWithLoadAndEndsWellBelowIt() {
    assertThat(offer(4_000)).containsExactly(NO_PAUSE, LONG_PAUSE_NS);
    assertThat(offer(850)).containsExactly(LONG_PAUSE_NS);
    assertThat(offer(400)).containsExactly(LONG_PAUSE_NS, NO_PAUSE);
  }

  @Test
  void thePauseIsShortWhileALongOneWouldFillTheSocket() {
    assertThat(offer(30_000)).containsExactly(NO_PAUSE, LONG_PAUSE_NS, SHORT_PAUSE_NS);
    assertThat(offer(30_000)).containsExactly(SHORT_PAUSE_NS);
    assertThat(offer(4_000)).containsExactly(SHORT_PAUSE_NS, LONG_PAUSE_NS);
  }

  @Test
  void aLargeBufferKeepsTheLongPause() {
    pace = new DrainPace(NettyTransport.SERVER_BUFFER, nowNs);
    assertThat(offer(30_000)).containsExactly(NO_PAUSE, LONG_PAUSE_NS);
  }

  @Test
  void aForbiddenPauseEndsAtOnceAndReturnsAfterAWholeWindow() {
    offer(4_000);
    pace.forbidPause();
    assertThat(pace.decide(nowNs)).isEqualTo(NO_PAUSE);
    nowNs += DrainPace.WINDOW_NS;
    pace.decide(nowNs);
    pace.onRead(DrainPace.BUSY_PER_WINDOW);
    pauseNs = pace.decide(nowNs);
    assertThat(pauseNs).isEqualTo(NO_PAUSE);
    assertThat(offer(4_000)).containsExactly(NO_PAUSE, LONG_PAUSE_NS);
  }
}
