package dev.ghostline.examples.blaster.rules;

import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.gameplay.rewind.Pose;
import dev.ghostline.sessions.Lobby;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A match on the simulator, whose players do as a test tells them. */
final class Range implements AutoCloseable {
  /** A client with scripted controls, which writes down what it is shown. */
  final class Player implements Controls, Effects {
    final List<String> seen = new ArrayList<>();
    final List<Vector3f> blasts = new ArrayList<>();
    final NetClient client;
    Consumer<Intent> wish = intent -> {};
    float yaw;
    float pitch;
    Player tracked;
    Pose rewound;

    Player(String name) {
      client =
          game.awaitJoin(
              game.connect(
                  NetClient.builder(Rules.SCHEMA)
                      .login(name)
                      .service(Controls.class, this)
                      .service(Effects.class, this),
                  game.network().open()));
    }

    BlasterPlayer onServer() {
      return mode.playerOf(game.playerOf(client));
    }

    Fighter fighter() {
      return onServer().fighter();
    }

    /** This client's copy of a player's fighter. */
    Fighter sees(Player player) {
      return game.copyOf(player.fighter(), client);
    }

    Fighter own() {
      return sees(this);
    }

    void moveTo(float x, float z) {
      fighter().movement.teleport(Motion.standing(new Vector3f(x, 0, z), 0));
    }

    void arm(WeaponKind kind) {
      fighter().inventory.held().destroy();
      fighter().inventory.dropHeld();
      fighter().inventory.take(Weapon.spawn(game.server().world(), kind, null));
      run(0.8);
    }

    /** Wants something for exactly one step. */
    void tap(Consumer<Intent> once) {
      boolean[] done = {false};
      wish =
          intent -> {
            once.accept(intent);
            wish = later -> {};
            done[0] = true;
          };
      game.runUntil(() -> done[0]);
    }

    void fire() {
      tap(intent -> intent.fire = true);
    }

    long count(String event) {
      return seen.stream().filter(event::equals).count();
    }

    @Override
    public void read(Fighter self, Intent intent) {
      intent.fire = intent.reload = intent.swap = intent.pickUp = intent.drop = false;
      intent.throwGrenade = intent.jump = intent.aim = false;
      intent.strafe = intent.forward = 0;
      if (tracked != null) {
        Vector3f to =
            sees(tracked)
                .figure
                .pose()
                .center(Part.BELLY.box(), new Vector3f())
                .sub(self.eye(new Vector3f()));
        yaw = (float) Math.atan2(-to.x, -to.z);
        pitch = (float) Math.atan2(to.y, Math.hypot(to.x, to.z));
      }
      intent.yaw = yaw;
      intent.pitch = pitch;
      wish.accept(intent);
    }

    @Override
    public void fired(Fighter shooter, WeaponKind weapon) {
      seen.add("fired");
    }

    @Override
    public void bounced(Vector3fc point) {
      seen.add("bounced");
    }

    @Override
    public void exploded(Vector3fc point, float radius) {
      seen.add("exploded");
      blasts.add(new Vector3f(point));
    }

    @Override
    public void hitConfirmed(boolean head) {
      seen.add("hit");
    }

    @Override
    public void rewound(Pose pose, boolean hit) {
      rewound = pose;
    }

    @Override
    public void eliminated(BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon) {
      seen.add((attacker == null ? "nobody" : attacker.name()) + " eliminated " + victim.name());
    }
  }

  /** A lane along the east wall with nothing in it. */
  static final float LANE = 22.5f;

  final SimulatedGame game;
  final BlasterMode mode;
  final Player ann;
  final Player bob;

  /** Ann stands 8 m behind Bob and faces him, in a match that is under way. */
  Range(int pingMillis) {
    this(pingMillis, 1);
  }

  Range(int pingMillis, long seed) {
    game = new SimulatedGame(new SimulatedNetwork(seed), Rules.SCHEMA, BlasterServer::configure);
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(pingMillis / 2)));
    mode = BlasterMode.start(game.server().world(), new Rules(2, 0.5, 60, 2));
    Lobby.open(game.server(), 2, Level.ARENA.name());
    ann = new Player("Ann");
    bob = new Player("Bob");
    game.runUntil(() -> mode.game().phase() == Phase.IN_PROGRESS);
    ann.moveTo(LANE, 4);
    bob.moveTo(LANE, -4);
    run(1.5);
    ann.pitch = -0.06f;
  }

  Player join(String name) {
    Player player = new Player(name);
    game.runUntil(() -> player.fighter() != null && player.own() != null);
    return player;
  }

  void run(double seconds) {
    game.run(Duration.ofMillis(Math.round(seconds * 1000)));
  }

  static int damageTo(Player player) {
    Vitals vitals = player.fighter().vitals;
    return Vitals.FULL + Vitals.FULL / 4 - vitals.health() - vitals.shield();
  }

  @Override
  public void close() {
    game.close();
  }
}
