package dev.ghostline.examples.raft;

import dev.ghostline.NetClient;
import dev.ghostline.examples.raft.desktop.Window;
import dev.ghostline.examples.raft.hosting.RaftServer;
import dev.ghostline.examples.raft.rules.Controls;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import dev.ghostline.testing.FaultyTransport;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the commands with a window share. */
abstract class PlayCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin LineOptions line = new LineOptions();

  @Option(names = "--name", description = "Your name. Default: ${DEFAULT-VALUE}.")
  String name = "Player";

  /** Checks the shared options, and only then opens the window. */
  final Window openWindow() {
    if (!RaftServer.isName(name)) {
      throw new ParameterException(command.commandLine(), "--name: " + RaftServer.NAME_RULE);
    }
    line.faults(command);
    return new Window();
  }

  /**
   * Plays until the player quits, and throws if anything else ends the game.
   *
   * @param seas tried in turn, since one refuses a sailor who has passed to the other
   */
  final void play(Window window, List<InetSocketAddress> seas) {
    InetSocketAddress server = seas.get(0);
    // A game on this machine needs no socket that others can reach.
    Transport socket =
        server.getAddress().isLoopbackAddress()
            ? NettyTransport.bind(new InetSocketAddress(server.getAddress(), 0))
            : NettyTransport.open();
    play(window, player(window).connect(worsen(socket), server), seas.subList(1, seas.size()));
  }

  final NetClient.Builder player(Window window) {
    return NetClient.builder(Voyage.SCHEMA).login(name).service(Controls.class, window.controls());
  }

  final Transport worsen(Transport socket) {
    return FaultyTransport.wrap(socket, line.faults(command), System.nanoTime());
  }

  static Sessions sessionsAt(URI lobby) {
    return Sessions.builder(Voyage.SCHEMA)
        .provider(InternetProvider.builder(lobby).build())
        .build();
  }

  final void play(Window window, NetClient client, List<InetSocketAddress> otherSeas) {
    try (client) {
      boolean hasQuit = window.play(client);
      DisconnectReason reason = client.disconnectReason();
      if (reason != null
          && reason.kind() == DisconnectReason.Kind.REFUSED
          && !otherSeas.isEmpty()) {
        play(window, otherSeas);
      } else if (!hasQuit && reason != null) {
        throw new IllegalStateException(inWords(reason));
      }
    }
  }

  private static String inWords(DisconnectReason reason) {
    return switch (reason.kind()) {
      case TIMEOUT -> "The server does not answer";
      case SERVER_SHUTDOWN -> "The host has ended the game";
      case VERSION_MISMATCH, SCHEMA_MISMATCH ->
          "The server runs another game, or another version of Raft";
      // The message may be the server's own text, and must not steer the terminal.
      default -> "Disconnected: " + reason.toString().replaceAll("\\p{Cc}", " ");
    };
  }
}
