package dev.ghostline.examples.blaster;

import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.hosting.Host;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What a host chooses. */
final class MatchOptions {
  static final int DEFAULT_PORT = 7777;

  private static final int WARM_UP_SECONDS = 5;
  private static final int COOL_DOWN_SECONDS = 10;

  @Option(
      names = "--port",
      description = "The game's UDP port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
  int port = DEFAULT_PORT;

  @Option(names = "--bots", paramLabel = "N", description = "Adds this many bots.")
  int bots;

  @Option(
      names = "--players",
      paramLabel = "N",
      description =
          "The lobby waits for this many, bots included. Default: the bots and one more, and at"
              + " least 2.")
  @Nullable Integer players;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "The length of a match. Default: ${DEFAULT-VALUE}.")
  int seconds = 180;

  @Mixin RecordOption record = new RecordOption();

  void check(CommandSpec command) {
    Bounds.check(command, "--port", port, 0, 65_535);
    Bounds.check(command, "--bots", bots, 0, Rules.MOST_PLAYERS - 1);
    Bounds.check(command, "--seconds", seconds, 1, 86_400);
    Bounds.check(command, "--players", players == null ? 1 : players, 1, Rules.MOST_PLAYERS);
  }

  /** Starts a game, on the thread that is to run it. */
  Host host(LanOptions lan, String name, LinkFaults faults, int botCount) {
    Rules rules =
        new Rules(
            players == null ? Math.max(2, botCount + 1) : players,
            WARM_UP_SECONDS,
            seconds,
            COOL_DOWN_SECONDS);
    Sessions sessions = lan.sessions();
    Host host;
    try {
      Transport transport = FaultyTransport.wrap(NettyTransport.bind(lan.address(port)), faults, 1);
      host = new Host(BlasterServer.builder().listen(transport), sessions, name, rules, botCount);
    } catch (RuntimeException portInUse) {
      sessions.close();
      throw portInUse;
    }
    try {
      if (record.file != null) {
        host.record(record.file);
      }
      return host;
    } catch (ArchiveException cannotBeCreated) {
      host.close();
      throw cannotBeCreated;
    }
  }
}
