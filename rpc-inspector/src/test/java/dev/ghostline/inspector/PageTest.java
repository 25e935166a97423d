package dev.ghostline.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.NetClass;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The page's HTTP, on a raw socket so that any header can be sent. Blaster has the browser's test.
 */
class PageTest {
  @RegisterExtension final Orchard orchard = new Orchard();
  private final URI uri = orchard.inspector.serve(0);

  private record Response(int status, String head, String body) {
    JsonObject json() {
      assertThat(status).as(body).isEqualTo(200);
      return JsonParser.parseString(body).getAsJsonObject();
    }
  }

  private Response send(String request, String headers) {
    try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
      socket.setSoTimeout(20_000);
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Response(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Response get(String path) {
    return send("GET " + path, "Host: " + uri.getAuthority());
  }

  /** For what needs the game thread, which is this one. */
  private Response getWhileTicking(String path) {
    CompletableFuture<Response> response = CompletableFuture.supplyAsync(() -> get(path));
    while (!response.isDone()) {
      orchard.server.receive();
      Thread.onSpinWait();
    }
    return response.join();
  }

  @Test
  void listensOnLoopbackAndLoadsNothingFromElsewhere() {
    assertThat(uri.toString()).matches("http://127\\.0\\.0\\.1:\\d+/");
    Response page = get("/");

    assertThat(page.head()).contains("text/html", "default-src 'none'", "nosniff");
    assertThat(page.body()).contains("<title>Ghostline inspector").doesNotContain("//");
    assertThat(send("HEAD /", "Host: localhost:9").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: evil.example",
        "Host: localhost.evil.example:80",
        "Host: localhost:80@evil.example",
        "Host: localhost\r\nHost: evil.example",
        "Accept: */*",
        "Host: localhost\r\nSec-Fetch-Site: cross-site"
      })
  void aForeignRequestIsRefused(String headers) {
    Response response = send("GET /api/state", headers);

    assertThat(response.status()).isEqualTo(403);
    assertThat(response.body()).doesNotContain("Ann");
  }

  @Test
  void itIsReadOnlyAndServesOnlyItsOwnFiles() {
    assertThat(send("POST /api/state", "Host: localhost").status()).isEqualTo(405);
    assertThat(get("/Inspector.class").status()).isEqualTo(404);
    assertThat(get("/../inspector/page.js").status()).isEqualTo(404);
    assertThat(get("/api/actors?text=%zz").status()).isEqualTo(400);
  }

  @Test
  void theStateNeedsNoGameThreadAndKeepsTextAsText() {
    String text = "</script><b>\"hi\"\n\u2028";
    orchard.annPlayer.kick(text);
    orchard.settle();
    Response response = get("/api/state");

    assertThat(response.body()).doesNotContain("<");
    assertThat(
            response
                .json()
                .getAsJsonObject("now")
                .getAsJsonArray("disconnects")
                .get(0)
                .getAsJsonObject()
                .getAsJsonObject("reason")
                .get("message")
                .getAsString())
        .isEqualTo(text);
  }

  @Test
  void explainsAnActorToAPlayer() {
    Orchard.Cart trailer = orchard.server.world().spawn(Orchard.Cart.class, orchard.cart);
    trailer.setGroup("red");
    orchard.settle();

    JsonObject answer =
        getWhileTicking("/api/actor?id=" + trailer.netId() + "&player=" + orchard.bobPlayer.netId())
            .json();

    assertThat(answer.getAsJsonArray("chain"))
        .extracting(link -> link.getAsJsonObject().get("name").getAsString())
        .containsExactly(trailer.toString(), orchard.cart.toString(), orchard.annPlayer.toString());
    assertThat(answer.get("owningPlayer").getAsString()).startsWith("Ann (#");
    assertThat(answer.getAsJsonObject("verdict").get("relevant").getAsBoolean()).isFalse();
    assertThat(answer.getAsJsonObject("verdict").get("reason").getAsString())
        .contains("group, red");
    trailer.destroy();
    assertThat(getWhileTicking("/api/actor?id=" + trailer.netId()).status()).isEqualTo(404);
    assertThat(getWhileTicking("/api/player?id=nobody").status()).isEqualTo(404);
  }

  @Test
  void findsActorsByTheGamesOwnNamesEvenIfOneThrows() {
    orchard.cart.sign = " Äpfel & Birnen";
    orchard.tractor.sign = "";

    assertThat(getWhileTicking("/api/actors?text=%C3%A4pfel+%26").json().getAsJsonArray("actors"))
        .singleElement()
        .extracting(actor -> actor.getAsJsonObject().get("name").getAsString())
        .isEqualTo("Cart#" + orchard.cart.netId() + " Äpfel & Birnen");
    assertThat(getWhileTicking("/api/actors?text=tractor").json().getAsJsonArray("actors"))
        .hasSize(1);
  }

  @NetClass
  static class Lamp extends ActorComponent {}

  @Test
  void findsAnActorByOneOfItsComponents() {
    Lamp lamp = orchard.cart.addComponent(Lamp.class);

    assertThat(
            getWhileTicking("/api/actors?text=Lamp%23" + lamp.netId())
                .json()
                .getAsJsonArray("actors"))
        .singleElement()
        .extracting(actor -> actor.getAsJsonObject().get("name").getAsString())
        .isEqualTo(orchard.cart.toString());
  }

  @Test
  void aStalledGameIsSaidToBeSoAndThenAnswersAgain() {
    assertThat(get("/api/actors").body()).contains("not ticking");
    assertThat(getWhileTicking("/api/actors").status()).isEqualTo(200);
  }

  @Test
  void thePageOutlivesTheServerButNotTheInspector() {
    orchard.server.close();

    assertThat(get("/api/state").json().get("closed").getAsBoolean()).isTrue();
    assertThat(get("/api/actors").status()).isEqualTo(410);
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().matches("HTTP-Dispatcher|ghostline-inspector"))
        .isNotEmpty()
        .allMatch(Thread::isDaemon);
    orchard.inspector.close();
    assertThatThrownBy(() -> get("/")).hasCauseInstanceOf(ConnectException.class);
  }

  @Test
  void aPortInUseOrAnUnknownHostIsNamed() {
    assertThatThrownBy(() -> orchard.inspector.serve(uri.getPort()))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(":" + uri.getPort());
    assertThatThrownBy(
            () -> orchard.inspector.serve(InetSocketAddress.createUnresolved("nowhere.invalid", 0)))
        .hasMessageContaining("nowhere.invalid");
  }
}
