package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.match.GameMode;
import dev.ghostline.gameplay.match.Phase;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A deathmatch: who appears where, what an elimination is worth, and what each phase allows. */
@NetClass
public class BlasterMode extends GameMode<BlasterGame, BlasterPlayer> {
  static final double RESPAWN_SECONDS = 3;

  /** The shots and eliminations so far. */
  public final Tally tally = new Tally();

  /** What records the match, and shows the eliminated how it happened. */
  public final Cameras cameras = new Cameras();

  private @Nullable BlasterPlayer leader;

  BlasterMode() {
    super(BlasterGame.class, BlasterPlayer.class);
  }

  /** Starts it on a server whose {@code preLogin} admits each player with their name. */
  public static BlasterMode start(World world, Rules rules) {
    BlasterMode mode = world.spawnLocal(BlasterMode.class);
    mode.setDuration(Phase.WARM_UP, rules.warmUpSeconds());
    mode.setDuration(Phase.IN_PROGRESS, rules.matchSeconds());
    mode.setDuration(Phase.COOL_DOWN, rules.coolDownSeconds());
    mode.game().lobbySize = rules.lobbySize();
    return mode;
  }

  @Override
  protected void onBegin() {
    Referee.of(world()).enterLevel(this);
    world().onTravel(travel -> Referee.of(world()).enterLevel(this));
  }

  @Override
  protected boolean isReadyToStart() {
    return Level.of(world()) == Level.ARENA && super.isReadyToStart();
  }

  @Override
  protected void onPlayerJoined(BlasterPlayer player) {
    player.setName(player.controller().admittedWith(String.class));
    if (game().phase() != Phase.WAITING) {
      game().multicastAnnounce(player.name() + " has joined");
    }
  }

  @Override
  protected void onPlayerReady(BlasterPlayer player) {
    respawn(player);
  }

  @Override
  protected void onPlayerLeft(BlasterPlayer player) {
    Fighter fighter = player.fighter();
    if (fighter != null) {
      fighter.inventory.dropAll();
    }
    game().multicastAnnounce(player.name() + " has left");
  }

  @Override
  protected void onPhase(Phase phase) {
    switch (phase) {
      case WAITING -> {}
      case WARM_UP -> resetArena();
      case IN_PROGRESS -> game().multicastAnnounce("Fight!");
      case COOL_DOWN -> world().actors(Fighter.class).forEach(Fighter::freeze);
    }
  }

  private void resetArena() {
    leader = null;
    for (Class<? extends Actor> type :
        List.of(Fighter.class, Pad.class, Weapon.class, Pickup.class, Warhead.class)) {
      world().actors(type).forEach(Actor::destroy);
    }
    Pad.layOut(world());
    players().stream()
        .filter(player -> player.controller().hasLoadedLevel())
        .forEach(this::respawn);
  }

  private void respawn(BlasterPlayer player) {
    Vector3fc start = loneliestStart();
    Motion facingTheMiddle = Motion.standing(start, (float) Math.atan2(start.x(), start.z()));
    Fighter fighter =
        spawn(
            Fighter.class,
            null,
            spawned -> {
              spawned.player = player;
              spawned.movement.teleport(facingTheMiddle);
            });
    player.controller().possess(fighter);
    fighter.hitBoxes =
        Referee.of(world()).rewind().track(fighter, Part.SKELETON, fighter.figure::fill);
    fighter.inventory.take(Weapon.spawn(world(), WeaponKind.PISTOL, null));
    if (game().phase() == Phase.COOL_DOWN) {
      fighter.freeze();
    }
  }

  private Vector3fc loneliestStart() {
    List<Fighter> fighters = world().actors(Fighter.class);
    return Level.of(world()).starts().stream()
        .max(
            Comparator.comparingDouble(
                start ->
                    fighters.stream()
                        .mapToDouble(other -> other.transform.position().distance(start))
                        .min()
                        .orElse(0)))
        .orElseThrow();
  }

  void eliminate(Fighter fighter, @Nullable BlasterPlayer attacker, Attack attack) {
    WeaponKind weapon = attack.shot().weapon();
    BlasterPlayer victim = requireNonNull(fighter.player);
    victim.defeats++;
    requireNonNull(fighter.hitBoxes).setEnabled(false);
    fighter.freeze();
    fighter.inventory.dropAll();
    game().multicastElimination(attacker, victim, weapon);
    if (attacker != null && attacker != victim) {
      tally.countKill(weapon);
      score(attacker);
      cameras.onElimination(attacker, victim, attack);
    }
    // The timer dies with the fighter, so it does nothing if the player leaves or the match
    // restarts.
    fighter.after(
        RESPAWN_SECONDS,
        () -> {
          if (game().phase() == Phase.IN_PROGRESS) {
            fighter.destroy();
            respawn(victim);
          }
        });
  }

  private void score(BlasterPlayer player) {
    player.addScore(1);
    if (player != leader
        && players().stream()
            .allMatch(other -> other == player || other.score() < player.score())) {
      leader = player;
      game().multicastAnnounce(player.name() + " takes the lead");
    }
  }
}
