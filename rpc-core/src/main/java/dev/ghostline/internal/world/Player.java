package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.net.ConnectionStats;
import java.net.SocketAddress;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whom ownership points at. A player may outlive a connection. A client knows only its own. */
public final class Player {
  /** A player's current connection. */
  public interface Presence {
    ConnectionStats stats();

    ConnectionLimits limits();

    long roundTripNanos();

    long minRoundTripNanos();

    SocketAddress address();

    /** On a server, whether the client is sent an entity and its changes. */
    default boolean follows(Entity entity) {
      return false;
    }
  }

  /** The cells that a viewer watches grow with the cube of this. */
  private static final int MOST_VIEW_SCALE = 8;

  private final Set<Object> groups = new LinkedHashSet<>();
  private final Consumer<String> kicker;
  private double @Nullable [] viewPoint;
  @Nullable Entity controller;
  @Nullable Entity pawn;

  /** Null while the player is away, and after they have left. */
  public @Nullable Presence presence;

  /** On a server, the build of their present or last connection. */
  public @Nullable PeerBuild build;

  /** What the {@code preLogin} hook admitted them with. */
  public @Nullable Object admittedWith;

  /** Who the {@code preLogin} hook said they are. */
  public @Nullable String identity;

  /** How often they have come back on a new connection. */
  public int rejoins;

  /** Whether they may have the actors of the present level. */
  public boolean inLevel = true;

  /** How far a spectator is held behind. Unless that is 0, they are sent only what they own. */
  public long heldBehindMicros;

  /** What the cull distances are multiplied by for this player. */
  public double viewScale = 1;

  /** Set once they have left, so that the controller may go. */
  public boolean left;

  public Player(Consumer<String> kicker) {
    this.kicker = kicker;
  }

  public Entity controller() {
    return requireNonNull(controller);
  }

  public PeerBuild build() {
    return requireNonNull(build);
  }

  public @Nullable Entity pawn() {
    return pawn;
  }

  public Set<Object> groups() {
    return groups;
  }

  public void kick(String message) {
    controller().requireAuthority("kick");
    kicker.accept(message);
  }

  public void setMember(Object group, boolean member) {
    controller().requireAuthority("change the groups of");
    if (member ? groups.add(requireNonNull(group)) : groups.remove(group)) {
      controller().listener().onGroup(this, group);
    }
  }

  /** The point that the game set, or null to look from the pawn. */
  public double @Nullable [] viewPoint() {
    return viewPoint;
  }

  public void setViewPoint(double x, double y, double z) {
    controller().requireAuthority("set the view point of");
    Exposure.requireFinite(x, y, z);
    double[] point = viewPoint == null ? new double[3] : viewPoint;
    point[0] = x;
    point[1] = y;
    point[2] = z;
    viewPoint = point;
  }

  public void setViewDistance(double distance) {
    Scene scene = controller().requireAuthority("set the view distance of");
    double scale = Exposure.requirePositive("view distance", distance) / scene.cullDistance;
    if (scale > MOST_VIEW_SCALE) {
      throw new IllegalArgumentException(
          "A view distance may be "
              + MOST_VIEW_SCALE
              + " times the server's cull distance of "
              + scene.cullDistance
              + ", but is "
              + distance
              + ": raise that with cullDistance");
    }
    viewScale = scale;
    controller().listener().onViewDistance(this);
  }

  /** A point in the old level means nothing in the next. */
  public void leaveLevel() {
    inLevel = false;
    viewPoint = null;
  }

  public void clearViewPoint() {
    controller().requireAuthority("set the view point of");
    viewPoint = null;
  }
}
