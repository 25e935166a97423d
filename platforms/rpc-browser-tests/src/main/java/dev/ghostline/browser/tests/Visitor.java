package dev.ghostline.browser.tests;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Trig;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** Plays as a client on any platform, and tells what it sees as named facts. */
final class Visitor {
  static final Schema SCHEMA =
      Schema.of(Guest.class, Depot.class, Walker.class, Legs.class, NetTransform.class);

  private final NetClient client;
  private final BiConsumer<String, Object> facts;
  private int framesOfOthersMoving;
  private float othersX;

  Visitor(NetClient client, BiConsumer<String, Object> facts) {
    this.client = client;
    this.facts = facts;
    client.onConnect(
        player -> {
          facts.accept("token", Base64.getEncoder().encodeToString(client.rejoinToken()));
          facts.accept("player", player);
          Guest guest = (Guest) player;
          tell("echo", guest.serverEcho(Parcel.numbered(1)).thenApply(Parcel::fullText));
          tell("read", guest.serverRead(Parcel.numbered(2)));
        });
    client.onDisconnect(reason -> facts.accept("ended", reason.kind() + " " + reason.message()));
  }

  private void tell(String name, CompletableFuture<String> result) {
    var unused =
        result.whenComplete((text, error) -> facts.accept(name, error == null ? text : error));
  }

  /** After each tick that is drawn. */
  void onFrame() {
    for (Walker walker : client.world().actors(Walker.class)) {
      if (!walker.isLocallyOwned()) {
        framesOfOthersMoving += walker.transform.position().x() == othersX ? 0 : 1;
        othersX = walker.transform.position().x();
        break;
      }
    }
  }

  void report() {
    facts.accept("others", framesOfOthersMoving);
    facts.accept("ticks", client.stats().ticks());
    facts.accept("ping", client.connectionStats().roundTrip().toMillis());
    client.world().actors(Depot.class).forEach(depot -> facts.accept("depot", depot.text()));
    for (Walker walker : client.world().actors(Walker.class)) {
      if (walker.isLocallyOwned()) {
        facts.accept("steps", walker.legs.state().steps());
        facts.accept("corrections", walker.legs.corrections());
      }
    }
  }

  /** A hash of results that must have the same bits everywhere. */
  static long arithmetic() {
    long hash = 0;
    for (int i = -4000; i <= 4000; i++) {
      double x = i / 8.0;
      double[] results = {
        Trig.sin(x),
        Trig.cos(x * 1001),
        Trig.atan2(x, 37 - x),
        Math.sqrt(Math.abs(x)),
        (float) x / 7f * 0.3f,
        (double) Math.round(x),
        Math.round((float) x),
        Math.rint(x),
        Math.toRadians(x),
        Math.toDegrees(x)
      };
      for (double result : results) {
        hash = hash * 1_000_003 + Double.doubleToLongBits(result);
        hash ^= hash >>> 29;
      }
    }
    return hash;
  }
}
