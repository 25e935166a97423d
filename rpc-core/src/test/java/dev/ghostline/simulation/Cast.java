package dev.ghostline.simulation;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the simulated game. Their hooks only report to the {@link Referee} or a {@link
 * Witness}.
 */
final class Cast {
  static final Schema SCHEMA = Schema.of(Thing.class, Gadget.class, Pilot.class);

  private Cast() {}

  record Point(float x, float y) {}

  /** What every client that has a thing may see of it. */
  record Face(
      Point point,
      String label,
      int bulk,
      List<Integer> items,
      Map<Integer, String> tags,
      List<Integer> gadgets) {}

  @NetClass
  abstract static class Thing extends Actor {
    @Replicated(condition = Condition.INITIAL_ONLY)
    int number;

    /** Counts the changes of its face, so that any mix of two ticks shows. */
    @Replicated int revision;

    @Replicated
    @Quantized(min = -1000, max = 1000, precision = 0.5)
    Point point = new Point(0, 0);

    @Replicated String label = "";
    @Replicated byte[] bulk = {};
    @Replicated final NetList<Integer> items = new NetList<>();
    @Replicated final NetMap<Integer, String> tags = new NetMap<>();

    /** Changes alone and often comes back to an earlier value. */
    @Replicated int flicker;

    @Replicated Thing friend;
    @Replicated final NetSet<Thing> circle = new NetSet<>();

    @Replicated(condition = Condition.OWNER_ONLY)
    byte[] ownerSecret;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isTeammate")
    byte[] teamSecret;

    @Replicated byte[] sightSecret;

    @Replicated(condition = Condition.SKIP_OWNER)
    int forOthers;

    @Replicated(condition = Condition.AUTONOMOUS_ONLY)
    int forDriver;

    int team;
    boolean placed;
    final List<Model.Standing> standings = new ArrayList<>();

    Thing() {
      addEarlierComponents();
      addComponent(Gadget.class);
    }

    // The builds of a mixed game override these.

    void addEarlierComponents() {}

    void onRevised() {}

    void onNewSecrets(Supplier<byte[]> secrets) {}

    void changeOtherComponents(Random random) {}

    /** A value that only a client with the mod may see. */
    byte[] modSecret() {
      return null;
    }

    void tell(int call, Thing about) {
      announce(call, about);
    }

    void flash(int call) {
      sparkle(call);
    }

    /** On a client, at any moment. */
    void checkOwnMembers(Witness witness) {}

    /** On a client, once all has arrived. */
    void checkOwnMembersAgainst(Thing real, boolean isTeammate) {}

    boolean isTeammate(Pilot pilot) {
      return pilot.team == team;
    }

    Face face() {
      return new Face(
          point,
          label,
          Arrays.hashCode(bulk),
          List.copyOf(items),
          Map.copyOf(tags),
          components(Gadget.class).stream().map(Gadget::getCharge).toList());
    }

    @NetMulticast(reliable = true)
    abstract void announce(int call, @Nullable Thing about);

    @Client(reliable = true)
    abstract void whisper(int call, @Nullable Thing about);

    @NetMulticast(reliable = false)
    abstract void sparkle(int call);

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Integer> use(int call);

    void announce_Implementation(int call, @Nullable Thing about) {
      witness(w -> w.onCall(call, this, about));
    }

    void whisper_Implementation(int call, @Nullable Thing about) {
      witness(w -> w.onCall(call, this, about));
    }

    void sparkle_Implementation(int call) {
      witness(w -> w.onUnreliable(call));
    }

    int use_Implementation(RpcContext context, int call) {
      world().service(Referee.class).onUse((Pilot) context.player(), this, call);
      return -call;
    }

    @Override
    protected void beginPlay() {
      witness(w -> w.onStanding(this));
    }

    @Override
    protected void onOwnerChanged() {
      witness(w -> w.onStanding(this));
    }

    @Override
    protected void onUpdated() {
      witness(w -> w.onState(this));
    }

    @Override
    protected void endPlay(EndReason reason) {
      witness(w -> w.onEnd(this, reason));
    }

    private void witness(Consumer<Witness> report) {
      if (world().isClient()) {
        report.accept(world().service(Witness.class));
      }
    }
  }

  @NetClass
  abstract static class Gadget extends ActorComponent {
    @Replicated
    abstract int getCharge();

    abstract void setCharge(int charge);

    @NetMulticast(reliable = true)
    abstract void announce(int call, @Nullable Thing about);

    void announce_Implementation(int call, @Nullable Thing about) {
      ((Thing) actor()).announce_Implementation(call, about);
    }
  }

  @NetClass
  abstract static class Pilot extends PlayerController {
    int team;

    @Server(reliable = true, withValidation = false)
    abstract void report(int call, byte[] load);

    @Server(reliable = true, withValidation = false, lane = 1)
    abstract void upload(int call, byte[] load);

    @Server(reliable = false, withValidation = false)
    abstract void steer(int call);

    @Client(reliable = true, lane = 2)
    abstract void download(int call, byte[] load);

    void sendReport(int call) {
      report(call, loadOf(call));
    }

    void report_Implementation(int call, byte[] load) {
      world().service(Referee.class).onReport(this, 0, call, load);
    }

    void upload_Implementation(int call, byte[] load) {
      world().service(Referee.class).onReport(this, 1, call, load);
    }

    void steer_Implementation(int call) {
      world().service(Referee.class).onSteer(this, call);
    }

    void download_Implementation(int call, byte[] load) {
      world().service(Witness.class).onDownload(call, load);
    }
  }

  /** The bytes that a call carries, which follow from its number. */
  static byte[] loadOf(int call) {
    Random random = new Random(call * 7919L);
    byte[] load = new byte[random.nextInt(12) == 0 ? random.nextInt(20_000) : random.nextInt(40)];
    random.nextBytes(load);
    return load;
  }
}
