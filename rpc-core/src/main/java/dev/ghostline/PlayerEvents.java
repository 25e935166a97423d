package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.util.Facades;
import dev.ghostline.internal.util.Listeners;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.ClientBuild;
import dev.ghostline.net.DisconnectReason;
import java.net.SocketAddress;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Passes a server's questions and news about its players on to the game's listeners. */
final class PlayerEvents implements ServerEvents {
  final Listeners<UnaryOperator<Admission>> onAdmit = new Listeners<>();
  final Listeners<Consumer<PlayerController>> onJoin = new Listeners<>();
  final Listeners<BiConsumer<PlayerController, DisconnectReason>> onAway = new Listeners<>();
  final Listeners<Consumer<PlayerController>> onBack = new Listeners<>();
  final Listeners<BiConsumer<PlayerController, DisconnectReason>> onLeave = new Listeners<>();

  private final NetServer server;
  private final Function<Login, ? extends CompletionStage<Admission>> preLogin;

  PlayerEvents(NetServer server, Function<Login, ? extends CompletionStage<Admission>> preLogin) {
    this.server = server;
    this.preLogin = preLogin;
  }

  @Override
  public CompletionStage<Verdict> preLogin(
      byte[] payload, SocketAddress address, boolean local, ClientBuild build) {
    return preLogin.apply(new Login(payload, address, local, build)).thenApply(Facades::engineOf);
  }

  @Override
  public Verdict onAdmit(Verdict verdict) {
    Admission[] answer = {new Admission(verdict)};
    onAdmit.fire(
        check -> {
          if (answer[0].isAdmitted()) {
            answer[0] = requireNonNull(check.apply(answer[0]), "An admission check returned null");
          }
        },
        error -> {
          answer[0] = Admission.refuse("the server could not check the login");
          report(error);
        });
    return answer[0].verdict();
  }

  @Override
  public void onJoin(Player player) {
    onJoin.fire(listener -> listener.accept(PlayerController.of(player)), this::report);
  }

  @Override
  public void onAway(Player player, DisconnectReason reason) {
    onAway.fire(listener -> listener.accept(PlayerController.of(player), reason), this::report);
  }

  @Override
  public void onBack(Player player) {
    onBack.fire(listener -> listener.accept(PlayerController.of(player)), this::report);
  }

  @Override
  public void onLeave(Player player, DisconnectReason reason) {
    onLeave.fire(listener -> listener.accept(PlayerController.of(player), reason), this::report);
    server
        .world()
        .onPlayerLeaving
        .fire(listener -> listener.accept(PlayerController.of(player)), this::report);
  }

  private void report(Throwable error) {
    server.loop().scene().errors().report(error);
  }
}
