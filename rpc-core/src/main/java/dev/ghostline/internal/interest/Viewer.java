package dev.ghostline.internal.interest;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.EntityTable;
import dev.ghostline.internal.world.Player;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One connected player, as a point of view. */
public final class Viewer {
  /** Hears when an entity becomes relevant to this viewer, and when it stops. */
  public interface Listener {
    void onEnter(Entity entity);

    /**
     * The entity is no longer relevant, or is gone.
     *
     * @param noticedLate true if the game's rule ended it, at some unknown moment since it was last
     *     asked, so that the entity's present state may already be secret
     */
    void onLeave(Entity entity, Ending ending, boolean noticedLate);
  }

  final Player player;
  final PeerBuild build;
  final Listener listener;
  final EntityTable<Subject> subjects;
  final Set<Subject> relevant = new ObjectOpenHashSet<>();
  final Spot spot;

  /** The cells around it, in every level of the grid. */
  final List<Cell> cells = new ArrayList<>();

  boolean positioned;

  double travelled;

  /** What each cull distance is multiplied by. */
  double scale;

  Viewer(Player player, Listener listener, EntityTable<Subject> subjects, long number) {
    this.subjects = subjects;
    this.player = player;
    build = player.build();
    scale = player.viewScale;
    this.listener = listener;
    spot = new Spot(number);
  }

  public Player player() {
    return player;
  }

  /** The length of the way that its spot has come. */
  public double travelled() {
    return travelled;
  }
}
