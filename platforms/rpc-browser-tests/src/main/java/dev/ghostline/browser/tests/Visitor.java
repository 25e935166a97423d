package dev.ghostline.browser.tests;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Plays as a client on any platform, and tells what it sees as named facts. */
final class Visitor {
  static final Schema SCHEMA =
      Schema.of(
          Guest.class,
          Depot.class,
          Walker.class,
          Legs.class,
          NetTransform.class,
          ReplayChannel.class);

  private final NetClient client;
  private final BiConsumer<String, Object> facts;
  private int framesOfOthersMoving;
  private float othersX;
  private @Nullable Replay clip;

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
    ReplayChannel.onReplay(client, Replay.builder(SCHEMA), replay -> clip = replay);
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
    if (clip != null && clip.isWhole()) {
      clip.seek(clip.length());
      clip.world().actors(Depot.class).forEach(depot -> facts.accept("replayed", depot.text()));
    }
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
}
