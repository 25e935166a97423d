package dev.ghostline.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.ServerKey;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class SessionTest {
  @Test
  @SuppressWarnings("AddressSelection") // A literal has one address.
  void itsAddressPrintsAsAPlayerWouldTypeIt() {
    Session session =
        new Session(
            "one",
            SessionSettings.of("duel", 2),
            7,
            ServerKey.generate().identity(),
            new InetSocketAddress("127.0.0.1", 7777),
            1,
            false,
            null);

    assertThat(session.toString()).contains("id=one", "address=127.0.0.1:7777", "players=1");
  }
}
