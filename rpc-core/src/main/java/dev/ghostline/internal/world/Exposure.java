package dev.ghostline.internal.world;

import dev.ghostline.internal.util.Nanos;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An entity's settings for who sees it and how often. They matter on the server alone. */
public final class Exposure {
  /** What decides relevancy, beside the group and the rule. */
  public enum Mode {
    BY_DISTANCE,
    ALWAYS,
    OWNER_ONLY,
    AS_OWNER
  }

  /** The settings that a save keeps, in the order in which it has them. */
  public enum Setting {
    POSITION,
    MODE,
    CULL_DISTANCE,
    PRIORITY,
    PERIOD,
    DORMANT,
    SURVIVES,
    GROUP,
    RULE,
    PARTY;

    @SuppressWarnings("EnumOrdinal") // The order is part of the format of saves.
    public int bit() {
      return 1 << ordinal();
    }
  }

  /** The bits of those that were set after the constructor, or after the level's set-up. */
  int changed;

  private final Entity entity;
  private Mode mode = Mode.BY_DISTANCE;
  private @Nullable Object group;
  private @Nullable Object party;
  private @Nullable Predicate<Player> rule;
  private boolean positioned;
  private double x;
  private double y;
  private double z;
  private double cullDistance;
  private double priority = 1;
  private long period;
  private boolean dormant;
  private boolean forced;
  private boolean survives;

  Exposure(Entity entity) {
    this.entity = entity;
  }

  private void note(Setting setting) {
    changed |= entity.scene == null ? 0 : setting.bit();
  }

  public int changed() {
    return changed;
  }

  /** The group whose players it is near to, wherever they are. */
  public @Nullable Object party() {
    return party;
  }

  public void setParty(@Nullable Object party) {
    SceneListener listener = entity.listener();
    this.party = party;
    note(Setting.PARTY);
    listener.onExposure(entity);
  }

  public Mode mode() {
    return mode;
  }

  public @Nullable Object group() {
    return group;
  }

  public @Nullable Predicate<Player> rule() {
    return rule;
  }

  public boolean isPositioned() {
    return positioned;
  }

  public double x() {
    return x;
  }

  public double y() {
    return y;
  }

  public double z() {
    return z;
  }

  /** 0 stands for the server's default. */
  public double cullDistance() {
    return cullDistance;
  }

  public double priority() {
    return priority;
  }

  /** The nanoseconds between updates; 0 for every tick. */
  public long period() {
    return period;
  }

  public boolean isDormant() {
    return dormant;
  }

  /** Whether it must be looked at in this tick, whatever its period and dormancy. */
  public boolean isForced() {
    return forced;
  }

  public void clearForced() {
    forced = false;
  }

  public void setMode(Mode mode) {
    SceneListener listener = entity.listener();
    this.mode = mode;
    note(Setting.MODE);
    listener.onExposure(entity);
  }

  public void setGroup(@Nullable Object group) {
    SceneListener listener = entity.listener();
    this.group = group;
    note(Setting.GROUP);
    listener.onExposure(entity);
  }

  public void setRule(@Nullable Predicate<Player> rule) {
    SceneListener listener = entity.listener();
    this.rule = rule;
    note(Setting.RULE);
    listener.onExposure(entity);
  }

  public boolean survives() {
    return survives;
  }

  public void setSurvives(boolean survives) {
    SceneListener listener = entity.listener();
    this.survives = survives;
    note(Setting.SURVIVES);
    listener.onExposure(entity);
  }

  public void setCullDistance(double distance) {
    SceneListener listener = entity.listener();
    cullDistance = requirePositive("cull distance", distance);
    note(Setting.CULL_DISTANCE);
    listener.onExposure(entity);
  }

  public void setPosition(double x, double y, double z) {
    SceneListener listener = entity.listener();
    requireFinite(x, y, z);
    if (positioned && x == this.x && y == this.y && z == this.z) {
      return;
    }
    double moved = Math.abs(x - this.x) + Math.abs(y - this.y) + Math.abs(z - this.z);
    this.x = x;
    this.y = y;
    this.z = z;
    note(Setting.POSITION);
    if (positioned) {
      listener.onMove(entity);
      if (entity.scene != null && moved >= entity.scene.leapDistance) {
        listener.onLeap(entity);
      }
    } else {
      positioned = true;
      listener.onExposure(entity);
    }
  }

  public void setPriority(double priority) {
    entity.listener();
    this.priority = requirePositive("priority", priority);
    note(Setting.PRIORITY);
  }

  public void setFrequency(double hertz) {
    entity.listener();
    period =
        hertz == Double.POSITIVE_INFINITY
            ? 0
            : Nanos.ofSeconds(1 / requirePositive("update frequency", hertz));
    note(Setting.PERIOD);
    force();
  }

  public void setDormant(boolean dormant) {
    SceneListener listener = entity.listener();
    if (dormant != this.dormant) {
      this.dormant = dormant;
      note(Setting.DORMANT);
      listener.onDormancy(entity);
      force();
    }
  }

  public void force() {
    SceneListener listener = entity.listener();
    forced = true;
    listener.onPushed(entity.root);
  }

  public static double requirePositive(String name, double value) {
    if (!(value > 0 && value < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "The " + name + " must be positive and finite, but is " + value);
    }
    return value;
  }

  static void requireFinite(double x, double y, double z) {
    if (!Double.isFinite(x + y + z)) {
      throw new IllegalArgumentException(
          "A position must be finite, but is (" + x + ", " + y + ", " + z + ")");
    }
  }
}
