package dev.ghostline.browser.tests;

import dev.ghostline.NetClient;
import dev.ghostline.browser.BrowserLoop;
import dev.ghostline.browser.BrowserTransport;
import dev.ghostline.browser.WebAddress;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.HttpProvider;
import dev.ghostline.sessions.http.InternetProvider;
import java.net.URI;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;

/** A visitor in a browser. The page's query says how it joins, and its facts go to a global. */
public final class TestPage {
  private TestPage() {}

  @JSBody(params = "name", script = "return new URLSearchParams(location.search).get(name);")
  private static native @Nullable String option(String name);

  @JSBody(
      params = {"name", "value"},
      script = "facts[name] = value;")
  private static native void publish(String name, String value);

  /** Takes its options from the page. */
  public static void main(String[] args) {
    publish("determinism", Determinism.results());
    BrowserTransport transport =
        option("websocket") == null ? BrowserTransport.open() : BrowserTransport.openWebSocket();
    NetClient.Builder builder = NetClient.builder(Visitor.SCHEMA);
    String pin = option("pin");
    if (pin != null) {
      builder.pin(ServerIdentity.parse(pin));
    }
    String token = option("rejoin");
    if (token != null) {
      builder.rejoin(Base64.getDecoder().decode(token));
    }
    String lobby = option("lobby");
    String server = option("server");
    String slip = option("slip");
    if (slip != null) {
      commit(slip, builder, transport);
    } else if (lobby != null) {
      joinThrough(URI.create(lobby), builder, transport);
    } else {
      play(builder.connect(transport, WebAddress.of(server == null ? "." : server)), transport);
    }
  }

  /** What a game may have left in from the desktop. */
  private static void commit(String slip, NetClient.Builder builder, BrowserTransport transport) {
    switch (slip) {
      case "run" -> builder.connect(transport, WebAddress.of(".")).run(60);
      case "udp" -> builder.connect(NettyTransport.open(), WebAddress.of("."));
      case "lan" -> Sessions.builder(Visitor.SCHEMA).build();
      default ->
          Sessions.builder(Visitor.SCHEMA)
              .provider(InternetProvider.builder(URI.create("https://lobby.test")).build());
    }
  }

  private static void joinThrough(
      URI lobby, NetClient.Builder builder, BrowserTransport transport) {
    Sessions sessions =
        Sessions.builder(Visitor.SCHEMA)
            .provider(new HttpProvider(lobby, () -> String.valueOf(option("account"))))
            .build();
    sessions.deliverOn(Runnable::run);
    var unused =
        sessions
            .find(SessionQuery.ANY)
            .thenCompose(page -> sessions.join(page.sessions().get(0), builder, () -> transport))
            .thenAccept(client -> play(client, transport))
            .whenComplete(
                (none, error) -> {
                  publish("lobby", error == null ? "joined" : String.valueOf(error.getMessage()));
                  sessions.close();
                });
  }

  private static void play(NetClient client, BrowserTransport transport) {
    Visitor visitor = new Visitor(client, (name, value) -> publish(name, value.toString()));
    BrowserLoop.run(client, visitor::onFrame);
    Window.setInterval(
        () -> {
          if (client.isConnected()) {
            publish("way", transport.usesWebTransport() ? "WebTransport" : "WebSocket");
            visitor.report();
          }
        },
        250);
  }
}
