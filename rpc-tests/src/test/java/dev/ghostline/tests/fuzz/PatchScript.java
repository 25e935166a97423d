package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.AllowNonFinite;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.collection.NetList;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A client of an older build, with a mod of its own, on a server that converts all that it says.
 */
final class PatchScript implements Script {
  static final Schema PRESENT =
      Schema.of(NewHero.class).withMod("pets", Collar.class).withVersion("2");
  static final Schema OLDER =
      Schema.of(OldHero.class).withMod("pets", Collar.class).withMod("toys").withVersion("1");
  private static final String DESCRIPTION = OLDER.describe();

  private final Schema ofClient;

  /** With any other schema than {@link #OLDER}, the client is turned away. */
  PatchScript(Schema ofClient) {
    this.ofClient = ofClient;
  }

  enum OldTone {
    HIGH,
    LOW,
    ODD
  }

  enum NewTone {
    @WireFallback
    HIGH,
    LOW,
    SHRILL
  }

  sealed interface OldGift {}

  sealed interface NewGift {}

  @WireName("Box")
  record OldBox(String label, OldTone tone, @Nullable OldGift inside, Set<Byte> marks)
      implements OldGift {}

  record Coin(UUID mint) implements OldGift {}

  @WireName("Box")
  record NewBox(
      @Nullable NewGift inside,
      @WireDefault("2") int size,
      Set<Byte> marks,
      NewTone tone,
      @MaxLength(9) String label)
      implements NewGift {}

  @NetClass
  static class Collar extends ActorComponent {
    @Replicated int size;
  }

  @NetClass
  @WireName("game.Hero")
  abstract static class OldHero extends Actor {
    @Replicated
    @Quantized(min = 0, max = 10, precision = 1)
    float x;

    @Replicated int gone;
    @Replicated final NetList<OldGift> gifts = new NetList<>();

    @Server(reliable = true)
    abstract void abandoned();

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<OldTone> give(
        OldGift gift, @AllowNonFinite float[] weights, Actor to);

    @Server(reliable = false, withValidation = false, propagate = true)
    abstract void hum(@Quantized(min = 0, max = 10, precision = 1) float pitch);

    @Client(reliable = true)
    abstract CompletableFuture<OldGift> ask();

    void abandoned_Implementation() {}

    OldTone give_Implementation(OldGift gift, float[] weights, Actor to) {
      return OldTone.LOW;
    }

    boolean hum_Implementation(float pitch) {
      return true;
    }

    OldGift ask_Implementation() {
      return new OldBox("yours", OldTone.ODD, null, Set.of());
    }
  }

  @NetClass
  @WireName("game.Hero")
  abstract static class NewHero extends Actor {
    @Replicated(condition = Condition.OWNER_ONLY)
    @Quantized(min = 0, max = 50, precision = 0.1)
    float x;

    @Replicated final NetList<NewGift> gifts = new NetList<>();

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<NewTone> give(Actor to, NewGift gift, float[] weights);

    @Server(reliable = false, withValidation = false, propagate = true)
    abstract void hum(float pitch, @WireDefault("true") boolean loud);

    @Client(reliable = true)
    abstract CompletableFuture<NewGift> ask();

    NewTone give_Implementation(Actor to, NewGift gift, float[] weights, RpcContext context) {
      gifts.add(gift);
      return NewTone.SHRILL;
    }

    boolean hum_Implementation(float pitch, boolean loud) {
      return true;
    }

    NewGift ask_Implementation() {
      return new NewBox(null, 1, Set.of(), NewTone.LOW, "");
    }
  }

  @Override
  public Schema schema() {
    return PRESENT;
  }

  @Override
  public Schema clientSchema() {
    return ofClient;
  }

  @Override
  public void configure(NetServer.Builder server) {
    server.alsoAccept(DESCRIPTION).requireMod("pets").mismatchMessage("Please update.");
  }

  @Override
  public Actor spawnPawn(World world) {
    return world.spawn(NewHero.class);
  }

  @Override
  public void actOnServer(World world, int tick) {
    for (NewHero hero : world.actors(NewHero.class)) {
      hero.x = tick;
      if (tick == 9) {
        hero.addComponent(Collar.class).size = tick;
        CompletableFuture<?> unused = hero.ask();
      }
    }
  }

  @Override
  public void actOnClient(NetClient client, int tick) {
    if (client.isConnected() && client.controller().pawn() instanceof OldHero hero) {
      hero.hum(tick);
      if (tick == 8 || tick == 11) {
        hero.abandoned();
        OldGift inside =
            tick == 8
                ? new OldBox("é", OldTone.LOW, null, Set.of((byte) 1))
                : new Coin(new UUID(1, 2));
        CompletableFuture<?> unused =
            hero.give(new OldBox("box", OldTone.ODD, inside, Set.of()), new float[] {1, 2}, hero);
      }
    }
  }
}
