package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor with its components, as the engine sees it. It exists from the actor's constructor on.
 */
public final class Entity {
  private static final SceneListener NOBODY = new SceneListener() {};

  public final Part root;
  public final Exposure exposure = new Exposure(this);

  /** On a client, the server time of the tick that its properties are from. */
  public long updateMicros;

  /** On a client, until when that is known to be the newest; and in the end, when it ended. */
  public long confirmedMicros;

  /** On a client, how many spawns of it have come. */
  public int arrivals;

  /** On a server, when it was last captured. */
  public long lookedAtMicros = -1;

  /** Its place in every {@link EntityTable}, while it is in the world. */
  int index = -1;

  /** Its parts are linked from the root to this one, and listed only when someone asks. */
  private Part lastPart;

  boolean endsWithOwner;
  private @Nullable List<Part> listedParts;
  private Part @Nullable [] tickingParts;
  private int partsNotBegun = 1;

  @Nullable Scene scene;
  int partsAdded = 1;

  /** Its place in the order of spawning. */
  long order;

  int placeInOrder;
  boolean local;
  boolean ticking;

  /** Whether the world's listeners heard of its spawn, and so must hear of its end. */
  boolean listenersTold;

  @Nullable String placedName;
  @Nullable Keeping keeping;

  @Nullable Entity owner;

  /** What it owns, oldest first, as a doubly linked list through the owned entities. */
  @Nullable Entity firstOwned;

  @Nullable Entity lastOwned;
  @Nullable Entity previousSibling;
  @Nullable Entity nextSibling;

  /** On a client, where the owner may come and go, its id. */
  long ownerId;

  @Nullable Player owningPlayer;
  boolean wantsAutonomy;
  boolean possessed;

  public Entity(NetObject actor) {
    root = new Part(actor);
    root.entity = this;
    lastPart = root;
  }

  public long order() {
    return order;
  }

  public long id() {
    return root.id;
  }

  /** The list never changes, so a loop over it is safe from hooks. */
  public List<Part> parts() {
    if (listedParts == null) {
      listedParts = new ArrayList<>(2);
      for (Part part = root; part != null; part = part.next) {
        listedParts.add(part);
      }
    }
    return listedParts;
  }

  /** Those with a {@code tick} method. The array never changes. */
  Part[] tickingParts() {
    if (tickingParts == null) {
      tickingParts =
          parts().stream().filter(part -> part.type().overridesTick()).toArray(Part[]::new);
    }
    return tickingParts;
  }

  /** Those that have not begun, in order. They are nearly always the last ones. */
  List<Part> partsNotBegun() {
    List<Part> found = new ArrayList<>(partsNotBegun);
    for (Part part = lastPart; part != null && found.size() < partsNotBegun; part = part.previous) {
      if (!part.begun) {
        found.add(part);
      }
    }
    Collections.reverse(found);
    return found;
  }

  void markBegun(Part part) {
    part.begun = true;
    partsNotBegun--;
  }

  public @Nullable Entity firstOwned() {
    return firstOwned;
  }

  /** The next entity that has the same owner. */
  public @Nullable Entity nextSibling() {
    return nextSibling;
  }

  /** Whether it never replicates: it was spawned locally, or torn off. */
  public boolean isLocal() {
    return local;
  }

  public boolean isPlaced() {
    return placedName != null;
  }

  public @Nullable String placedName() {
    return placedName;
  }

  public Keeping keeping() {
    keeping = keeping == null ? new Keeping() : keeping;
    return keeping;
  }

  public @Nullable Keeping keepingIfAny() {
    return keeping;
  }

  public boolean isPossessed() {
    return possessed;
  }

  public boolean wantsAutonomy() {
    return wantsAutonomy;
  }

  public boolean endsWithOwner() {
    return endsWithOwner;
  }

  public boolean isSpawned() {
    return scene != null;
  }

  public boolean hasAuthority() {
    return local || !scene().isClient();
  }

  /** The player whose controller is its outermost owner. A client knows only its own. */
  public @Nullable Player owningPlayer() {
    return owningPlayer;
  }

  public boolean isController() {
    return owningPlayer != null && owningPlayer.controller == this;
  }

  /** Whether it belongs to no level. */
  public boolean survivesTravel() {
    return isController() || (exposure.survives() && !isPlaced());
  }

  /** Whether it is an autonomous proxy on its owner's client. */
  public boolean isAutonomous() {
    return owningPlayer != null && (wantsAutonomy || possessed || isController());
  }

  public @Nullable Entity owner() {
    if (owner != null || ownerId == 0) {
      return owner;
    }
    Part part = scene().find(ownerId);
    return part == null ? null : part.entity;
  }

  /** The owner's id, or 0. */
  public long ownerId() {
    return owner == null ? ownerId : owner.id();
  }

  public Scene scene() {
    if (scene == null) {
      throw new IllegalStateException(
          root
              + " is not in a world yet: make actors with World.spawn, and use beginPlay rather"
              + " than the constructor");
    }
    return scene;
  }

  /** Its scene, once it is certain that this is the game thread. */
  public Scene checkedScene() {
    scene().thread().check();
    return scene();
  }

  /** Checks the thread, and returns who must hear of a change to this entity. */
  SceneListener listener() {
    if (scene == null) {
      return NOBODY;
    }
    scene.checkMutable();
    return local || root.removed ? NOBODY : scene.listener();
  }

  void append(Part part) {
    part.entity = this;
    part.serial = partsAdded++;
    part.ordinal = root.begun ? 0 : nextOrdinalOf(part.type());
    part.previous = lastPart;
    lastPart.next = part;
    lastPart = part;
    partsNotBegun++;
    listedParts = null;
    tickingParts = null;
  }

  private int nextOrdinalOf(NetType<?> type) {
    Part earlier = lastPart;
    while (earlier != null && earlier.type != type) {
      earlier = earlier.previous;
    }
    return earlier == null ? 0 : earlier.ordinal + 1;
  }

  void detach(Part part) {
    Part previous = requireNonNull(part.previous);
    previous.next = part.next;
    if (part.next == null) {
      lastPart = previous;
    } else {
      part.next.previous = previous;
    }
    part.previous = null;
    part.next = null;
    partsNotBegun -= part.begun ? 0 : 1;
    listedParts = null;
    tickingParts = null;
  }

  /** Throws unless this side may change it. */
  Scene requireAuthority(String action) {
    Scene checked = scene();
    checked.checkMutable();
    if (!hasAuthority()) {
      throw new IllegalStateException(
          "Only the server may " + action + " " + root + ", which replicates");
    }
    return checked;
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
