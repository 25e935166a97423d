package dev.ghostline.browser.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.web.WebListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The test game's server with its page, and a player on UDP. */
final class Match implements AutoCloseable {
  static final InetSocketAddress FREE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final NetServer server;
  final WebListener listener;
  final Depot depot;
  final Facts onUdp = new Facts();

  private final Thread thread;
  private final HttpServer reports = HttpServer.create(FREE, 0);
  private int pages;

  Match() throws IOException {
    this(builder -> {}, builder -> {});
  }

  Match(Consumer<NetServer.Builder> game, Consumer<WebListener.Builder> web) throws IOException {
    this(game, web, server -> {});
  }

  Match(
      Consumer<NetServer.Builder> game,
      Consumer<WebListener.Builder> web,
      Consumer<NetServer> setUp)
      throws IOException {
    WebListener.Builder site = WebListener.builder();
    for (String name : List.of("index.html", "ghostline.js", "game.wasm")) {
      site.file(name, Match.class.getResource("/test-page/" + name));
    }
    web.accept(site);
    listener = site.bind(FREE);
    NetServer.Builder builder =
        NetServer.builder(Visitor.SCHEMA)
            .controller(Guest.class)
            .rejoinGrace(Duration.ofMinutes(2));
    game.accept(builder);
    server = builder.listen(NettyTransport.bind(FREE));
    server.alsoListen(listener);
    setUp.accept(server);
    server.onJoin(player -> player.possess(server.world().spawn(Walker.class, player)));
    depot = server.world().spawn(Depot.class);
    depot.restock();
    NetClient udp =
        NetClient.builder(Visitor.SCHEMA).connect(NettyTransport.bind(FREE), server.localAddress());
    Visitor visitor = new Visitor(udp, onUdp::put);
    Runnable afterEachTick =
        () -> {
          udp.tick();
          if (udp.isConnected() && udp.stats().ticks() % 15 == 0) {
            visitor.report();
          }
        };
    thread =
        new Thread(
            () -> {
              try (udp) {
                server.run(60, afterEachTick);
              }
            });
    thread.start();
    reports.start();
  }

  /** The address of a page that tells its facts. The options are names and values in turn. */
  String page(Facts facts, String... options) {
    String path = "/page" + pages++ + "/";
    reports.createContext(
        path,
        exchange -> {
          try (exchange) {
            for (String pair :
                new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&", -1)) {
              String[] parts = pair.split("=", 2);
              facts.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
            }
            exchange.sendResponseHeaders(204, -1);
          }
        });
    StringBuilder url =
        new StringBuilder(
            urlOf(listener.localAddress()) + "/?report=" + urlOf(reports.getAddress()) + path);
    for (int i = 0; i < options.length; i += 2) {
      url.append('&')
          .append(options[i])
          .append('=')
          .append(URLEncoder.encode(options[i + 1], UTF_8));
    }
    return url.toString();
  }

  static String urlOf(SocketAddress address) {
    return "http://127.0.0.1:" + ((InetSocketAddress) address).getPort();
  }

  <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, server).orTimeout(30, TimeUnit.SECONDS).join();
  }

  Guest playerOf(Facts facts) {
    String name = facts.get("player");
    return ask(
        () ->
            (Guest)
                server.players().stream()
                    .filter(each -> each.toString().equals(name))
                    .findFirst()
                    .orElseThrow());
  }

  /** Changes all of the depot, and waits until that visitor has it right. */
  void restockFor(Facts facts) {
    String text =
        ask(
            () -> {
              depot.restock();
              return depot.text();
            });
    facts.await("depot", text::equals);
  }

  /** Every type, both ways, as state and in calls, beside the player on UDP. */
  void checkEverything(Facts facts, String way) {
    assertThat(facts.get("determinism").split(";", -1))
        .containsExactly(Determinism.results().split(";", -1));
    assertThat(facts.get("echo"))
        .startsWith(Parcel.numbered(1).exactText())
        .isEqualTo(onUdp.get("echo"));
    assertThat(facts.get("read"))
        .startsWith(Parcel.numbered(2).exactText())
        .isEqualTo(onUdp.get("read"));
    Guest guest = playerOf(facts);
    assertThat(ask(() -> guest.clientRead(Parcel.numbered(2))).join()).isEqualTo(onUdp.get("read"));
    assertThat(catchThrowable(() -> ask(() -> guest.clientPick(1)).join()))
        .isInstanceOf(CompletionException.class);
    assertThat(ask(() -> guest.clientPick(0)).join()).isEqualTo(7);
    for (int round = 0; round < 3; round++) {
      restockFor(facts);
    }
    onUdp.await("depot", facts.get("depot")::equals);
    facts.atLeast("others", 10);
    assertThat(facts.get("way")).isEqualTo(way);
    assertThat(ask(guest::remoteAddress).toString()).contains(way);
  }

  @Override
  public void close() {
    thread.interrupt();
    Await.until(thread::isAlive, isAlive -> !isAlive);
    server.close();
    reports.stop(0);
  }
}
