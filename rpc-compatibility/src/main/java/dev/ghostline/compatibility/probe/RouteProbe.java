package dev.ghostline.compatibility.probe;

import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.fleet.LobbyService;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.TicketIssuer;
import dev.ghostline.fleet.TicketKeys;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.testing.SimulatedGame;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Starts a lobby service and an inspector on loopback, and prints how each route answers. */
public final class RouteProbe {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** The lobby's fields whose values differ from run to run, or are only words for people. */
  private static final Set<String> VARYING = Set.of("key", "ticket", "next", "message");

  private RouteProbe() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    lobby();
    inspector();
  }

  private static void lobby() {
    TicketIssuer issuer = new TicketIssuer(TicketKeys.generate().getPrivate());
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (LocalRedis redis = new LocalRedis();
        RedisProvider directory = RedisProvider.builder(redis.uri()).build();
        LobbyService lobby =
            LobbyService.builder(
                    directory, issuer, token -> Optional.of(token).filter("ada"::equals))
                .listen(anyPort)) {
      SessionSettings duel = SessionSettings.of("duel", 2).withAttribute("map", "dunes");
      directory.publish(session("open", duel, 0), Set.of()).toCompletableFuture().join();
      directory.publish(session("full", duel, 2), Set.of("b", "c")).toCompletableFuture().join();
      URI root = URI.create("http://localhost:" + lobby.localAddress().getPort() + "/");
      for (String route :
          List.of(
              "GET v1/sessions?schema=7",
              "GET v1/sessions?schema=7&type=duel&a.map=dunes&joinable=true&limit=1",
              "GET v1/sessions?schema=7&a.map=docks",
              "GET v1/sessions",
              "POST v1/reservations?session=open",
              "POST v1/reservations?session=full",
              "POST v1/reservations?session=gone")) {
        describeForm(route, ask(root, route, "ada").join());
      }
      describeForm("a stranger's search", ask(root, "GET v1/sessions?schema=7", "eve").join());
    }
  }

  private static Session session(String id, SessionSettings settings, int players) {
    InetSocketAddress address = InetSocketAddress.createUnresolved("127.0.0.1", 7777);
    return new Session(
        id, settings, 7, ServerKey.generate().identity(), address, players, false, null);
  }

  private static void inspector() {
    try (SimulatedGame game = new SimulatedGame(Schema.of());
        Inspector inspector = Inspector.attach(game.server())) {
      PlayerController player = game.playerOf(game.join());
      URI root = inspector.serve(0);
      for (String route :
          List.of(
              "GET ",
              "HEAD ",
              "GET api/state",
              "GET api/actors?text=Player",
              "GET api/actor?id=ID&player=ID",
              "GET api/player?id=ID")) {
        CompletableFuture<HttpResponse<String>> answer =
            ask(root, route.replace("ID", String.valueOf(player.netId())), "none");
        // Some answers come from the game thread.
        while (!answer.isDone()) {
          game.step();
          LockSupport.parkNanos(1_000_000);
        }
        describe("the inspector's " + route, answer.join());
      }
    }
  }

  private static CompletableFuture<HttpResponse<String>> ask(URI root, String route, String token) {
    String[] methodAndPath = route.split(" ", -1);
    return HTTP.sendAsync(
        HttpRequest.newBuilder(root.resolve(methodAndPath[1]))
            .method(methodAndPath[0], HttpRequest.BodyPublishers.noBody())
            .header("Authorization", "Bearer " + token)
            .timeout(Duration.ofSeconds(30))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static void describe(String route, HttpResponse<String> answer) {
    String type = answer.headers().firstValue("Content-Type").orElse("nothing");
    System.out.println(route + " answers " + answer.statusCode() + " with " + type);
  }

  private static void describeForm(String route, HttpResponse<String> answer) {
    describe(route, answer);
    for (String field : answer.body().strip().split("[&\n]", -1)) {
      String name = field.split("=", -1)[0];
      System.out.println(route + " answers with " + (VARYING.contains(name) ? name : field));
    }
  }
}
