package dev.ghostline.examples.blaster.rules;

import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The seven weapons, and the grenade that is thrown by hand. Delays are in steps of 1/60 s. */
@SuppressWarnings("ImmutableEnumChecker") // The records hold only numbers and enums.
public enum WeaponKind {
  PISTOL(
      "Pistol",
      new Damage(15, 30),
      new Trigger(14, false, 1, 0.008f),
      new Magazine(12, 48, 60),
      new Sight(1.25f, Crosshair.DOT),
      null),
  SMG(
      "SMG",
      new Damage(11, 18),
      new Trigger(5, true, 1, 0.022f),
      new Magazine(30, 120, 80),
      new Sight(1.3f, Crosshair.TEE),
      null),
  SNIPER(
      "Sniper rifle",
      new Damage(60, 130),
      new Trigger(70, false, 1, 0.002f),
      new Magazine(4, 12, 130),
      new Sight(5, Crosshair.SCOPE),
      null),
  SHOTGUN(
      "Shotgun",
      new Damage(9, 14),
      new Trigger(48, false, 10, 0.05f),
      new Magazine(6, 24, 28),
      new Sight(1.15f, Crosshair.RING),
      null),
  ASSAULT_RIFLE(
      "Assault rifle",
      new Damage(17, 34),
      new Trigger(8, true, 1, 0.01f),
      new Magazine(24, 96, 100),
      new Sight(1.8f, Crosshair.CROSS),
      new Ballistics(110, 4, 1, 0, false)),
  ROCKET_LAUNCHER(
      "Rocket launcher",
      new Damage(110, 110),
      new Trigger(60, false, 1, 0.004f),
      new Magazine(2, 6, 120),
      new Sight(1.5f, Crosshair.BRACKETS),
      new Ballistics(26, 0, 3, 4, false)),
  GRENADE_LAUNCHER(
      "Grenade launcher",
      new Damage(110, 110),
      new Trigger(40, false, 1, 0.012f),
      new Magazine(4, 12, 110),
      new Sight(1.2f, Crosshair.LADDER),
      new Ballistics(20, 14, 1.3f, 5, true)),
  HAND_GRENADE(
      "Grenade",
      new Damage(100, 100),
      new Trigger(30, false, 1, 0),
      new Magazine(0, 4, 0),
      new Sight(1, Crosshair.DOT),
      new Ballistics(14, 14, 1.8f, 5, true));

  /** Of a bullet or a pellet, or at the heart of a blast. */
  public record Damage(int body, int head) {}

  /** The scatter is the radius of the cone in radians, for one who stands still. */
  public record Trigger(int delay, boolean automatic, int pellets, float scatter) {}

  /** The reload is that of the whole magazine, or of one shell. */
  public record Magazine(int size, int mostCarried, int reloadSteps) {}

  /** What aiming magnifies by, and what it is done with. */
  public record Sight(float zoom, Crosshair crosshair) {}

  /**
   * In meters and seconds. One that bounces passes through fighters, and its lifetime is a fuse.
   */
  public record Ballistics(
      float speed, float gravity, float lifetime, float blastRadius, boolean bounces) {
    boolean explodes() {
      return blastRadius > 0;
    }
  }

  /** The shapes of crosshair. */
  public enum Crosshair {
    DOT,
    TEE,
    SCOPE,
    RING,
    CROSS,
    BRACKETS,
    LADDER
  }

  /** How far a barrel is above its grip, in meters. */
  public static final float BORE_HEIGHT = 0.075f;

  public final String title;
  public final Damage damage;
  public final Trigger trigger;
  public final Magazine magazine;
  public final Sight sight;

  /** Null for a weapon that hits at once. */
  public final @Nullable Ballistics ballistics;

  WeaponKind(
      String title,
      Damage damage,
      Trigger trigger,
      Magazine magazine,
      Sight sight,
      @Nullable Ballistics ballistics) {
    this.title = title;
    this.damage = damage;
    this.trigger = trigger;
    this.magazine = magazine;
    this.sight = sight;
    this.ballistics = ballistics;
  }

  /** How far it reaches ahead of its grip, in meters. */
  public float length() {
    return switch (this) {
      case PISTOL -> 0.2f;
      case SMG -> 0.37f;
      case SNIPER -> 0.9f;
      case SHOTGUN -> 0.62f;
      case ASSAULT_RIFLE -> 0.6f;
      case ROCKET_LAUNCHER -> 0.7f;
      case GRENADE_LAUNCHER -> 0.46f;
      case HAND_GRENADE -> 0;
    };
  }

  /** Writes where its shots come out when it is held so, and returns {@code into}. */
  public Vector3f muzzle(Vector3fc grip, Quaternionfc aim, Vector3f into) {
    return into.set(0, BORE_HEIGHT, -length()).rotate(aim).add(grip);
  }

  /** Whether it is reloaded one shell at a time, which firing interrupts. */
  public boolean loadsByShell() {
    return this == SHOTGUN;
  }
}
