package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Effects;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import dev.ghostline.gameplay.rewind.Pose;
import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Turns the game's events into sparks, sounds and lines for the HUD. */
final class Spectacle implements Effects {
  private static final float TRACER_SECONDS = 0.07f;
  private static final float FLASH_SECONDS = 0.04f;
  private static final float FEED_SECONDS = 6;
  private static final float ANNOUNCEMENT_SECONDS = 2.5f;
  private static final float HIT_MARK_SECONDS = 0.2f;
  private static final float SMOKE_SECONDS = 0.02f;
  private static final int FEED_LINES = 5;

  /** A line of the kill feed. */
  record Elimination(
      String attacker,
      Color attackerColor,
      String weapon,
      String victim,
      Color victimColor,
      double until) {}

  /** One of the own weapon starts at the muzzle, wherever the camera has taken that since. */
  private record Tracer(Vector3f from, Vector3f to, double until) {}

  final Deque<Elimination> feed = new ArrayDeque<>();
  final Vector3f ownMuzzle = new Vector3f();
  @Nullable Pose rewound;
  boolean rewoundWasHit;
  boolean hitWasHead;

  private final Lens lens;
  private final Sounds sounds;
  private final Sparks sparks = new Sparks();
  private final Deque<Tracer> tracers = new ArrayDeque<>();
  private final Vector3f muzzle = new Vector3f();
  private String announcement = "";
  private double now;
  private double announcedUntil;
  private double hitUntil;
  private double flashUntil;
  private double smokedAt;
  private float kick;

  Spectacle(Lens lens, Sounds sounds) {
    this.lens = lens;
    this.sounds = sounds;
  }

  @Override
  public void fired(Fighter shooter, WeaponKind weapon) {
    if (weapon == WeaponKind.HAND_GRENADE) {
      return;
    }
    if (shooter.isLocallyOwned()) {
      flashUntil = now + FLASH_SECONDS;
      kick = Math.min(0.2f, kick + 0.003f * weapon.trigger.delay() + 0.015f);
    } else {
      shooter.figure.muzzle(weapon, muzzle);
      sparks.burst(muzzle, 3, 0.1f, 0.14f, 0.1f, Palette.FIRE);
    }
    sounds.play(sounds.shot(weapon), shooter.isLocallyOwned() ? lens.eye : muzzle, lens);
  }

  @Override
  public void traced(Fighter shooter, Vector3fc end) {
    Vector3f from = shooter.isLocallyOwned() ? ownMuzzle : new Vector3f(muzzle);
    tracers.add(new Tracer(from, new Vector3f(end), now + TRACER_SECONDS));
  }

  @Override
  public void struck(Vector3fc point, boolean fighter) {
    if (point.distance(lens.eye) > 1.5f) {
      sparks.burst(point, 5, 0.4f, 0.09f, 0.3f, fighter ? Palette.DANGER : Palette.DUST);
    }
  }

  @Override
  public void bounced(Vector3fc point) {
    sounds.play(sounds.bounce, point, lens);
  }

  @Override
  public void exploded(Vector3fc point, float radius) {
    sparks.burst(point, 26, radius * 0.8f, 0.55f, 0.5f, Palette.BLAST);
    sparks.burst(point, 10, radius * 0.3f, 0.9f, 0.35f, Palette.FIRE);
    sounds.play(sounds.blast, point, lens);
  }

  @Override
  public void hitConfirmed(boolean head) {
    hitUntil = now + HIT_MARK_SECONDS;
    hitWasHead = head;
    sounds.play(sounds.hit, lens.eye, lens);
  }

  @Override
  public void rewound(Pose pose, boolean hit) {
    rewound = pose;
    rewoundWasHit = hit;
  }

  @Override
  public void eliminated(
      @Nullable BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon) {
    String by = attacker == null || attacker == victim ? "" : attacker.name();
    feed.add(
        new Elimination(
            by,
            Palette.of(attacker),
            weapon.title,
            victim.name(),
            Palette.of(victim),
            now + FEED_SECONDS));
    Fighter fallen = victim.fighter();
    if (victim.isLocallyOwned()) {
      announced(by.isEmpty() ? "Eliminated" : "Eliminated by " + by);
    } else if (fallen != null) {
      for (Part part : Part.ALL) {
        sparks.burst(
            fallen.figure.pose().center(part.box(), new Vector3f()),
            1,
            1,
            0.25f,
            0.8f,
            Palette.of(victim));
      }
    }
    if (attacker != null && attacker != victim && attacker.isLocallyOwned()) {
      String who = attacker.world().timing().isReplay() ? attacker.name() : "You";
      announced(who + " eliminated " + victim.name());
    }
  }

  @Override
  public void announced(String text) {
    announcement = text;
    announcedUntil = now + ANNOUNCEMENT_SECONDS;
  }

  /** Leaves a rocket's trail, which is as dense at any frame rate. */
  void smoke(Vector3fc point) {
    if (now == smokedAt || now - smokedAt >= SMOKE_SECONDS) {
      smokedAt = now;
      sparks.burst(point, 1, 0.2f, 0.18f, 0.6f, Palette.DUST);
    }
  }

  String announcement() {
    return now < announcedUntil ? announcement : "";
  }

  boolean showsOwnFlash() {
    return now < flashUntil;
  }

  boolean showsHit() {
    return now < hitUntil;
  }

  /** How far the last shots have thrown the own weapon up, in radians. */
  float kick() {
    return kick;
  }

  /** Forgets what was on show, because a replay has jumped. */
  void clear() {
    pass(FEED_SECONDS + 1);
  }

  /** Runs before the client's tick, so that even a long frame shows what is new in it. */
  void pass(float seconds) {
    now += seconds;
    tracers.removeIf(tracer -> tracer.until() < now);
    while (feed.size() > FEED_LINES || (!feed.isEmpty() && feed.getFirst().until() < now)) {
      feed.removeFirst();
    }
    kick *= (float) Math.exp(-10 * seconds);
    sparks.pass(seconds);
  }

  void draw(Boxes boxes) {
    sparks.draw(boxes);
    for (Tracer tracer : tracers) {
      // One that ends in the camera would fill the window.
      if (tracer.to().distance(lens.eye) > 1) {
        boxes.beam(tracer.from(), tracer.to(), 0.012f, Palette.FIRE);
      }
    }
  }
}
