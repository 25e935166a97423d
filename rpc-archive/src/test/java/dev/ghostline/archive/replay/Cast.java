package dev.ghostline.archive.replay;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Audience;
import dev.ghostline.EndReason;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.Server;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The classes of the game that these tests record. Their hooks write to the world's {@link Diary}.
 */
final class Cast {
  static final Schema SCHEMA =
      Schema.of(
          Pilot.class,
          Hero.class,
          Gadget.class,
          Door.class,
          Drone.class,
          Legs.class,
          NetTransform.class,
          ReplayChannel.class);

  private Cast() {}

  /** What a world's hooks have said, in order. */
  static final class Diary {
    final List<String> lines = new ArrayList<>();

    static Diary of(World world) {
      return world.subsystem(Diary.class, unused -> new Diary());
    }

    static void note(Networked writer, String line) {
      if (writer.world().isClient()) {
        of(writer.world()).lines.add(line);
      }
    }

    /** The lines since it was last asked. */
    static List<String> take(World world) {
      List<String> taken = List.copyOf(of(world).lines);
      of(world).lines.clear();
      return taken;
    }
  }

  @NetClass
  static class Pilot extends PlayerController {
    @Replicated String password = "";
  }

  @NetClass
  abstract static class Hero extends Actor {
    final Gadget gadget = addComponent(Gadget.class);

    @Replicated String name = "";

    @Replicated(onRep = "onRep_health")
    int health = 100;

    @Replicated Hero friend;
    @Replicated final NetList<String> items = new NetList<>();
    @Replicated final NetMap<Integer, String> tags = new NetMap<>();
    @Replicated final NetBytes map = new NetBytes(64);

    @Replicated(condition = Condition.OWNER_ONLY)
    String ownSecret = "";

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isTeammate")
    String teamSecret = "";

    @Replicated(condition = Condition.SKIP_OWNER)
    String forOthers = "";

    String team = "nobody";

    boolean isTeammate(PlayerController player) {
      return player.isInGroup(team);
    }

    void onRep_health(int previous) {
      Diary.note(this, name + " " + previous + " to " + health);
    }

    @NetMulticast(reliable = true)
    abstract void shout(Audience audience, String words);

    void shout(String words) {
      shout(Audience.everyone(), words);
    }

    void shout_Implementation(String words) {
      Diary.note(this, name + " shouts " + words + " at " + health);
    }

    @NetMulticast(reliable = false, skipOwner = true)
    abstract void flash(String words);

    void flash_Implementation(String words, RpcContext call) {
      Diary.note(this, name + " flashes " + words);
    }

    @Client(reliable = true)
    abstract void whisper(String words);

    void whisper_Implementation(String words) {
      Diary.note(this, name + " hears " + words);
    }

    @Client(reliable = true)
    abstract CompletableFuture<Integer> ask(int question);

    int ask_Implementation(int question) {
      Diary.note(this, name + " is asked " + question);
      return -question;
    }

    @Server(reliable = true, withValidation = false)
    abstract void order(int what);

    void order_Implementation(int what) {
      health = what;
    }

    @Override
    protected void beginPlay() {
      Diary.note(this, name + " begins");
    }

    @Override
    protected void onTornOff() {
      Diary.note(this, name + " is torn off");
    }

    @Override
    protected void endPlay(EndReason reason) {
      Diary.note(this, name + " ends " + reason + " at " + health);
    }

    /** All that replicates of it. */
    String face() {
      byte[] bytes = new byte[map.length()];
      Arrays.setAll(new int[bytes.length], i -> bytes[i] = map.get(i));
      return List.of(
              name,
              health,
              friend == null || friend.isDestroyed() ? 0 : friend.netId(),
              owner() instanceof Hero owner ? owner.netId() : 0,
              items,
              tags,
              Arrays.hashCode(bytes),
              ownSecret,
              teamSecret,
              forOthers,
              components(Gadget.class).stream()
                  .map(each -> each.netId() + ":" + each.getCharge() + each.label)
                  .toList())
          .toString();
    }
  }

  @NetClass
  abstract static class Gadget extends ActorComponent {
    @Replicated(condition = Condition.CUSTOM, visibleTo = "isTeammate")
    String label = "";

    boolean isTeammate(PlayerController player) {
      return ((Hero) actor()).isTeammate(player);
    }

    @Replicated
    abstract long getCharge();

    abstract void setCharge(long charge);
  }

  @NetClass
  @Saved
  static class Door extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);

    @Replicated(onRep = "onRep_angle")
    int angle;

    /** Only the level's set-up gives it one. */
    String mesh = "";

    void onRep_angle() {
      Diary.note(this, "door at " + angle);
    }

    static Door place(World world, String name) {
      return world.place(name, Door.class, door -> door.mesh = name + ".obj");
    }
  }

  @NetClass
  static class Drone extends Actor {
    static final float SPEED = 5;

    final NetTransform transform = addComponent(NetTransform.class);

    @Override
    protected void tick(float seconds) {
      if (hasAuthority() && component(Legs.class) == null) {
        transform.setPosition(new Vector3f((float) (SPEED * world().serverTime()), 0, 0));
      }
    }
  }

  record Stride(boolean forward) {}

  record Place(float x) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Stride, Place> {
    Legs() {
      super(60, new Place(0));
    }

    @Override
    protected Stride sampleInput() {
      Diary.note(this, "samples input");
      return new Stride(true);
    }

    @Override
    protected Stride idleInput(Place place) {
      return new Stride(false);
    }

    @Override
    protected Place step(Place place, Stride stride, float seconds) {
      return new Place(place.x() + (stride.forward() ? seconds : 0));
    }

    @Override
    protected void locate(Place place, Vector3f position, Quaternionf rotation) {
      position.set(place.x(), 0, 0);
    }
  }

  /** The faces of a world's replicated heroes, by their ids. */
  static Map<Long, String> faces(World world) {
    return world.actors(Hero.class).stream()
        .filter(hero -> hero.netId() != 0)
        .collect(Collectors.toMap(Hero::netId, Hero::face));
  }
}
