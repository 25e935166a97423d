package dev.ghostline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayerRatesTest {
  private static final long SECOND = 1_000_000_000;

  private final PlayerRates rates = new PlayerRates(10);

  private long allowed(String player, long now) {
    return IntStream.range(0, 1000).filter(i -> rates.allows(player, now)).count();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -3 * SECOND, Long.MAX_VALUE - SECOND})
  void eachPlayerHasTheRateAndSavesFiveSecondsOfIt(long start) {
    assertThat(allowed("eve", start)).isEqualTo(50);
    assertThat(allowed("ada", start)).isEqualTo(50);
    assertThat(allowed("eve", start + SECOND)).isEqualTo(10);
    assertThat(allowed("eve", start + 3600 * SECOND)).isEqualTo(50);
  }
}
