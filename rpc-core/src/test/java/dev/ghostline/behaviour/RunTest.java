package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RunTest {
  @Test
  @Timeout(20)
  void aTaskAfterEachTickCanTickALocalClientAndMayThrow() {
    NetServer server = NetServer.builder(Schema.of()).listen(new SimulatedNetwork(1).bind(7777));
    List<Throwable> errors = new ArrayList<>();
    server.onError(errors::add);
    try (NetClient bot = server.connectLocal()) {
      server.run(
          1000,
          () -> {
            bot.tick();
            if (!errors.isEmpty()) {
              server.close();
            } else if (bot.isConnected()) {
              throw new IllegalStateException("in");
            }
          });
    }

    assertThat(server.isClosed()).isTrue();
    assertThat(errors).extracting(Throwable::getMessage).containsExactly("in");
  }
}
