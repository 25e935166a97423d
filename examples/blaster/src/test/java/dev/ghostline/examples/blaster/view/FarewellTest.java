package dev.ghostline.examples.blaster.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DisconnectReason.Kind;
import org.junit.jupiter.api.Test;

class FarewellTest {
  private static String of(Kind kind, String message, boolean wasConnected) {
    return Farewell.of(new DisconnectReason(kind, message), wasConnected);
  }

  @Test
  void whoNeverGotInWasNotDisconnected() {
    assertThat(of(Kind.TIMEOUT, "there was no answer from /127.0.0.1:7777", false))
        .isEqualTo("Could not join: the server does not answer");
    assertThat(of(Kind.SCHEMA_MISMATCH, "a.Fighter differs between server and client", false))
        .isEqualTo("Could not join: the server runs another version of Blaster");
  }

  @Test
  void theServersOwnWordsAreOneLine() {
    assertThat(of(Kind.KICKED, "be\n\nnice", true)).isEqualTo("Disconnected: be nice");
    assertThat(of(Kind.KICKED, "", true)).isEqualTo("Disconnected: kicked");
  }
}
