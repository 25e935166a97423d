package dev.ghostline.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No socket is opened here: the addresses are only compared. */
class GateTest {
  private static InetAddress address(String literal) throws IOException {
    return InetAddress.getByName(literal);
  }

  @Test
  void offLoopbackThePathIsASecret() throws IOException {
    Gate gate = new Gate(address("0.0.0.0"), List.of());

    assertThat(gate.root)
        .matches("/[0-9a-f]{32}/")
        .isNotEqualTo(new Gate(address("0.0.0.0"), List.of()).root);
    assertThat(gate.under(gate.root + "api/state")).isEqualTo("api/state");
    assertThat(gate.under("/api/state")).isNull();
    assertThat(gate.under("/" + "0".repeat(32) + "/api/state")).isNull();
    assertThat(gate.under(null)).isNull();
  }

  @Test
  void theAddressThatWasReachedAndTheGivenNamesAreAllowed() throws IOException {
    InetAddress reached = address("192.0.2.7");
    Gate gate = new Gate(reached, List.of("Game.Example"));

    assertThat(gate.allowsHost(List.of("192.0.2.7:7780"), reached)).isTrue();
    assertThat(gate.allowsHost(List.of("game.example"), reached)).isTrue();
    assertThat(gate.allowsHost(List.of("[2001:db8::7]:80"), address("2001:db8::7"))).isTrue();
    assertThat(gate.allowsHost(List.of("[2001:db8::8]:80"), address("2001:db8::7"))).isFalse();
    assertThat(gate.allowsHost(List.of("[:::]"), reached)).isFalse();
    assertThat(gate.allowsHost(List.of("192.0.2.8"), reached)).isFalse();
    assertThat(gate.allowsHost(List.of("localhost", "localhost"), reached)).isFalse();
    assertThat(gate.allowsHost(null, reached)).isFalse();
  }

  @Test
  void aNameWithAPortIsAMistake() {
    assertThatThrownBy(() -> new Gate(InetAddress.getLoopbackAddress(), List.of("game.example:80")))
        .hasMessageContaining("not a host name");
  }
}
