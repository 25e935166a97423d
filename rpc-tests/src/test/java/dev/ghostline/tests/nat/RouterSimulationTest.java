package dev.ghostline.tests.nat;

import dev.ghostline.net.NetPath;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedRouter;
import dev.ghostline.tests.nat.HomeGame.Player;
import dev.ghostline.tests.nat.HomeGame.Relay;
import dev.ghostline.tests.nat.Site.Line;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Games behind routers that rebind and forget, on lines that lose, with stalls and with servers
 * that die. Nobody may be disconnected, every call must arrive once and in order, and each pair
 * that can punch must end up direct.
 */
class RouterSimulationTest {
  private SplittableRandom random;
  private HomeGame game;
  private Relay relay;
  private final List<String> story = new ArrayList<>();

  static LongStream seeds() {
    Long one = Long.getLong("seed");
    return one != null ? LongStream.of(one) : LongStream.range(0, Long.getLong("seeds", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nobodyIsDisconnectedAndEveryoneWhoCanGoesDirect(long seed) {
    random = new SplittableRandom(seed);
    try {
      play(seed);
    } catch (AssertionError failure) {
      throw new AssertionError(
          "Seed " + seed + ": " + story + ": " + failure.getMessage(), failure);
    }
  }

  private void play(long seed) {
    relay = pick(List.of(Relay.NONE, Relay.FALLBACK, Relay.FALLBACK, Relay.FALLBACK, Relay.ONLY));
    Line hostLine = pick(List.of(Line.values()));
    game = new HomeGame(seed, hostLine, relay);
    LinkFaults faults =
        LinkFaults.NONE
            .withDelay(Duration.ofMillis(random.nextInt(2, 60)))
            .withJitter(Duration.ofMillis(random.nextInt(10)))
            .withLoss(pick(List.of(0.0, 0.01, 0.05)))
            .withDuplication(pick(List.of(0.0, 0.05)))
            .withReordering(pick(List.of(0.0, 0.05)));
    game.network.setFaults(faults);
    story.add("relay " + relay + ", host " + hostLine + ", " + faults);
    game.run(random.nextInt(3));
    for (int guests = random.nextInt(1, 4); guests > 0; guests--) {
      Line line = pick(List.of(Line.values()));
      if (relay != Relay.NONE || line.punchesWith(hostLine)) {
        story.add("guest " + line);
        game.join(line);
      }
    }
    if (game.players.isEmpty()) {
      game.join(Line.PUBLIC);
    }
    awaitBestPaths();
    for (int mishaps = random.nextInt(2, 5); mishaps > 0; mishaps--) {
      game.run(random.nextDouble(1, 8));
      mishap();
      game.settle();
      awaitBestPaths();
    }
  }

  private void mishap() {
    Player player = pick(game.players);
    switch (random.nextInt(8)) {
      case 0, 1 -> upset("the host's", game.hostSite);
      case 2, 3 -> upset(player.name + "'s", player.site);
      case 4 -> {
        // With a relay, either end finds the other again. If both move, only the lobby can help.
        if (game.lobbyIsUp) {
          upset("at once the host's", game.hostSite);
          upset("and " + player.name + "'s", player.site);
        }
      }
      case 5 -> stall(player);
      case 6 -> {
        if (relay == Relay.FALLBACK && player.isOn(NetPath.DIRECT)) {
          cut(player);
        } else if (game.lobbyIsUp) {
          story.add("the relay restarts");
          game.turn.restart();
          game.run(12);
        }
      }
      default -> {
        if (relay != Relay.NONE) {
          story.add("the lobby service dies");
          game.lobbyIsUp = false;
        }
      }
    }
  }

  private void upset(String whose, Site site) {
    if (!site.routers().isEmpty()) {
      SimulatedRouter router = pick(site.routers());
      boolean rebinds = random.nextBoolean();
      story.add(whose + " router " + (rebinds ? "rebinds" : "forgets"));
      if (rebinds) {
        router.rebind();
      } else {
        router.forget();
      }
    }
  }

  private void stall(Player player) {
    int seconds = random.nextInt(1, 50);
    game.hostIsStalled = random.nextBoolean();
    player.stalled = !game.hostIsStalled || random.nextBoolean();
    story.add(
        "a stall of " + seconds + " s, host " + game.hostIsStalled + ", guest " + player.stalled);
    game.run(seconds);
    game.hostIsStalled = false;
    player.stalled = false;
  }

  private void cut(Player player) {
    int ways = random.nextInt(1, 4);
    story.add("the direct path of " + player.name + " is cut, ways " + ways);
    LinkFaults dead = LinkFaults.NONE.withLoss(1);
    if ((ways & 1) != 0) {
      game.network.setFaults(player.site.socket(), game.hostSite.socket(), dead);
    }
    if ((ways & 2) != 0) {
      game.network.setFaults(game.hostSite.socket(), player.site.socket(), dead);
    }
    game.runUntil("the fallback", 6, () -> player.isOn(NetPath.RELAYED));
    game.settle();
    game.network.setFaults(player.site.socket(), game.hostSite.socket(), LinkFaults.NONE);
    game.network.setFaults(game.hostSite.socket(), player.site.socket(), LinkFaults.NONE);
  }

  private void awaitBestPaths() {
    for (Player player : game.players) {
      boolean isDirect =
          relay != Relay.ONLY && player.site.line().punchesWith(game.hostSite.line());
      NetPath best = isDirect ? NetPath.DIRECT : NetPath.RELAYED;
      game.runUntil(player.name + " to be " + best, 40, () -> player.isOn(best));
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
