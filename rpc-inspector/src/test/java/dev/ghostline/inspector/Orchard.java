package dev.ghostline.inspector;

import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A small simulated game: Ann and Bob each drive a cart, under an inspector. */
final class Orchard implements AfterEachCallback {
  @NetClass
  abstract static class Cart extends Actor {
    @Replicated long load;
    @Replicated byte mood;
    String sign;

    @Server(reliable = true, withValidation = false)
    abstract void steer(byte angle, byte speed);

    @Server(reliable = true)
    abstract void dig(byte millis);

    @NetMulticast(reliable = false)
    abstract void honk();

    void steer_Implementation(byte angle, byte speed) {}

    boolean dig_Validate(byte millis) {
      return millis >= 0;
    }

    void dig_Implementation(byte millis) {
      long end = System.nanoTime() + millis * 1_000_000L;
      while (System.nanoTime() - end < 0) {
        Thread.onSpinWait();
      }
    }

    void honk_Implementation() {}

    @Override
    public String toString() {
      return sign == null ? super.toString() : sign.substring(1);
    }
  }

  @NetClass
  abstract static class Tractor extends Cart {}

  private static final Schema SCHEMA = Schema.of(Cart.class, Tractor.class, PageTest.Lamp.class);

  final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(1),
          SCHEMA,
          builder ->
              builder.preLogin(
                  login ->
                      CompletableFuture.completedFuture(
                          login.text().isEmpty()
                              ? Admission.refuse("no name")
                              : Admission.admit().withIdentity(login.text()))));
  final NetServer server = game.server();
  final NetClient ann = game.awaitJoin(connect("Ann"));
  final NetClient bob = game.awaitJoin(connect("Bob"));
  final PlayerController annPlayer = game.playerOf(ann);
  final PlayerController bobPlayer = game.playerOf(bob);
  final Cart cart = server.world().spawn(Cart.class, annPlayer);
  final Cart tractor = server.world().spawn(Tractor.class, bobPlayer);
  final Inspector inspector;

  Orchard() {
    game.run(Duration.ofSeconds(1));
    inspector = Inspector.attach(server);
  }

  NetClient connect(String name) {
    return game.connect(NetClient.builder(SCHEMA).login(name), game.network().open());
  }

  /** Ann's copy of her cart. */
  Cart annsCart() {
    return game.copyOf(cart, ann);
  }

  /** Lets all that was sent arrive, and returns a snapshot from after that. */
  Snapshot settle() {
    game.run(Duration.ofMillis(1500));
    return inspector.snapshot();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    inspector.close();
    game.close();
  }
}
