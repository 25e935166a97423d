package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An endpoint whose transport can no longer receive closes, and says why. */
class DeafTransportTest {
  private final UncheckedIOException failure =
      new UncheckedIOException("the socket is gone", new IOException());
  private boolean deaf;

  private Transport failing(Transport real) {
    return (Transport)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Transport.class},
            (proxy, method, arguments) -> {
              if (deaf && method.getName().equals("poll")) {
                throw failure;
              }
              return method.invoke(real, arguments);
            });
  }

  @Test
  void aServerCloses() {
    NetServer server =
        NetServer.builder(Schema.of()).listen(failing(new SimulatedNetwork(1).bind(7777)));
    List<Throwable> errors = new ArrayList<>();
    server.onError(errors::add);
    server.tick();

    deaf = true;
    server.tick();

    assertThat(server.isClosed()).isTrue();
    assertThat(errors).containsExactly(failure);
  }

  @Test
  void aClientEndsAsIfTheLineHadGoneSilent() {
    try (SimulatedGame game = new SimulatedGame(Schema.of())) {
      NetClient client =
          NetClient.builder(Schema.of())
              .connect(failing(game.network().bind(7001)), game.server().localAddress());
      List<DisconnectReason> reasons = new ArrayList<>();
      client.onDisconnect(reasons::add);
      game.runUntil(
          () -> {
            client.tick();
            return client.isConnected();
          });

      deaf = true;
      client.tick();

      assertThat(reasons)
          .containsExactly(
              new DisconnectReason(DisconnectReason.Kind.TIMEOUT, "the socket is gone"));
    }
  }
}
