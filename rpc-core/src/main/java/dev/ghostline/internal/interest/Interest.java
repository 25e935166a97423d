package dev.ghostline.internal.interest;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.EntityTable;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps, for every viewer, the set of entities that are relevant to it. A pair is judged only when
 * something that decides it has changed, so an entity at rest costs nothing.
 */
public final class Interest {
  /** Beyond any world, and its square is still finite. */
  private static final double LONGEST_CULL = 1e150;

  private final Scene scene;
  private final double defaultCullDistance;
  private final boolean relevantWithoutPosition;
  private final EntityTable<Subject> subjects = new EntityTable<>();
  private final List<Viewer> viewers = new ArrayList<>();

  /** The subjects that can be relevant with no help from distance, a group or an owner. */
  private final Set<Subject> everywhere = new ObjectLinkedOpenHashSet<>();

  private final List<Subject> fresh = new ArrayList<>();
  private final List<Subject> moved = new ArrayList<>();
  private final List<Subject> ruled = new ArrayList<>();
  private final Groups groups;
  private final Groups parties;
  private final FollowerChains chains = new FollowerChains(this::settleAlone);
  private final SpatialGrid grid;
  private final Spot present = new Spot(0);
  private long viewersAdded;
  private long now;

  public Interest(Scene scene, double defaultCullDistance, boolean relevantWithoutPosition) {
    this.scene = scene;
    this.defaultCullDistance = defaultCullDistance;
    this.relevantWithoutPosition = relevantWithoutPosition;
    groups = new Groups(scene.errors());
    parties = new Groups(scene.errors());
    grid =
        new SpatialGrid(
            viewers, defaultCullDistance, (viewer, subject) -> judge(viewer, subject, false));
  }

  /** Judges all that a viewer has or could have. */
  public void resurvey(Viewer viewer) {
    relevantTo(viewer).forEach(subject -> judge(viewer, subject, false));
    survey(viewer);
  }

  public Viewer addViewer(Player player, Viewer.Listener listener) {
    Viewer viewer = new Viewer(player, listener, subjects, viewersAdded++);
    viewers.add(viewer);
    survey(viewer);
    return viewer;
  }

  /** Judges only what can be relevant, so that an arrival costs what it sees and not the world. */
  public void survey(Viewer viewer) {
    relevantTo(viewer).forEach(subject -> judgeFollowers(viewer, subject));
    viewer.cells.forEach(cell -> cell.subjects.forEach(subject -> judge(viewer, subject, false)));
    follow(viewer);
    everywhere.forEach(subject -> judge(viewer, subject, false));
    viewer.player.groups().forEach(group -> onGroup(viewer, group));
    for (Entity owned : Ownership.subtree(viewer.player.controller())) {
      Subject subject = subjects.get(owned);
      if (subject != null) {
        judge(viewer, subject, false);
      }
    }
  }

  /** Forgets where a viewer stood, unless it looks from a pawn that has come along. */
  public void leaveLevel(Viewer viewer) {
    Entity pawn = viewer.player.pawn();
    if (pawn == null || !pawn.exposure.isPositioned()) {
      grid.remove(viewer);
      viewer.positioned = false;
      relevantTo(viewer).forEach(subject -> judge(viewer, subject, false));
    }
  }

  /** A copy, in an order that does not depend on identity hashes. */
  private static List<Subject> relevantTo(Viewer viewer) {
    return viewer.relevant.stream()
        .sorted(Comparator.comparingLong(subject -> subject.entity.id()))
        .collect(Backports.toList());
  }

  /** Forgets a viewer, without a word to its listener. */
  public void removeViewer(Viewer viewer) {
    viewers.remove(viewer);
    grid.remove(viewer);
    viewer.relevant.forEach(subject -> subject.viewers.remove(viewer));
    viewer.relevant.clear();
  }

  public void add(Entity entity) {
    Subject subject = new Subject(entity, subjects);
    subjects.put(entity, subject);

    fresh.add(subject);
  }

  public void remove(Entity entity, Ending ending) {
    Subject subject = requireNonNull(subjects.get(entity));
    subjects.remove(entity);
    subject.fresh = false;
    everywhere.remove(subject);
    grid.remove(subject);
    groups.file(subject, subject.group, null);
    parties.file(subject, subject.party, null);
    for (Viewer viewer : subject.viewers) {
      viewer.relevant.remove(subject);
      viewer.listener.onLeave(entity, ending, false);
    }
    subject.viewers.clear();
  }

  /** Judges an entity anew for everyone, because a setting or its owner has changed. */
  public void onChange(Entity entity) {
    Subject subject = subjects.get(entity);
    if (subject != null && !subject.fresh) {
      chains.onChange(subject);
      refile(subject);
    }
  }

  public void onMove(Entity entity) {
    Subject subject = subjects.get(entity);
    if (subject != null && subject.cell != null) {
      chains.onMove(subject);
      if (!subject.moved) {
        subject.moved = true;
        moved.add(subject);
      }
    }
  }

  public void onGroup(Viewer viewer, Object group) {
    groups.membersOf(group).forEach(subject -> judge(viewer, subject, false));
    parties.membersOf(group).forEach(subject -> judge(viewer, subject, false));
  }

  public void onViewDistance(Viewer viewer) {
    grid.rescale(viewer, viewer.player.viewScale);
    resurvey(viewer);
  }

  /** Brings an entity's relevancy up to this moment, because a call is about to depend on it. */
  public void settle(Entity entity) {
    Subject subject = subjects.get(entity);
    if (subject != null) {
      chains.settle(subject);
    }
  }

  private void settleAlone(Subject subject) {
    if (subject.fresh) {
      subject.fresh = false;
      refile(subject);
    } else if (subject.ruled) {
      judgeForAll(subject, true);
    }
    if (subject.moved) {
      catchUp(subject);
    }
  }

  /** Those to whom an entity is relevant. The list is live. */
  public List<Viewer> viewersOf(Entity entity) {
    settle(entity);
    Subject subject = subjects.get(entity);
    return subject == null ? List.of() : subject.viewers;
  }

  /**
   * Whether a viewer of an entity may see it as it is at this moment. The entity's own verdict
   * stays as it is, since a game often hides or moves an actor just before it destroys it.
   */
  public boolean seesPresent(Viewer viewer, Entity entity) {
    Subject subject = requireNonNull(subjects.get(entity));
    Subject leader = subject.leader();
    // A longer chain counts as hidden, since climbing it for each link would cost its square.
    if (leader != null && (leader.leader() != null || !seesPresent(viewer, leader.entity))) {
      return false;
    }
    present.set(entity.exposure.x(), entity.exposure.y(), entity.exposure.z());
    return isRelevant(
        viewer,
        subject,
        subject.cell != null && SpatialGrid.isNear(viewer, present, subject.cullDistance, true));
  }

  /** The verdict as it stands, without settling it. */
  public boolean wasJudgedRelevant(Viewer viewer, Entity entity) {
    return Verdicts.isRelevant(viewer, entity);
  }

  public String explain(Viewer viewer, Entity entity) {
    return Verdicts.explain(viewer, entity, relevantWithoutPosition);
  }

  /**
   * Applies a tick's spawns and movement, and asks the game's rules.
   *
   * @param isCaptured whether an entity's state is about to be taken, which its rule must allow
   */
  public void update(long time, Predicate<Entity> isCaptured) {
    now = time;
    chains.unsettleAll();
    for (int i = 0; i < viewers.size(); i++) {
      follow(viewers.get(i));
    }
    for (int i = 0; i < fresh.size(); i++) {
      if (fresh.get(i).fresh) {
        settle(fresh.get(i).entity);
      }
    }
    fresh.clear();
    int kept = 0;
    for (int i = 0; i < moved.size(); i++) {
      Subject subject = moved.get(i);
      subject.moved = !catchUp(subject);
      if (subject.moved) {
        moved.set(kept++, subject);
      }
    }
    truncate(moved, kept);
    askRules(isCaptured);
    grid.dropEmptyLevels();
  }

  private void askRules(Predicate<Entity> isCaptured) {
    int kept = 0;
    for (int i = 0; i < ruled.size(); i++) {
      Subject subject = ruled.get(i);
      subject.ruled = subject.isLive() && subject.entity.exposure.rule() != null;
      if (subject.ruled) {
        ruled.set(kept++, subject);
        if (now >= subject.nextRuling || isCaptured.test(subject.entity)) {
          subject.nextRuling = now + subject.entity.exposure.period();
          judgeForAll(subject, true);
        }
      }
    }
    truncate(ruled, kept);
  }

  private static void truncate(List<Subject> list, int size) {
    while (list.size() > size) {
      list.remove(list.size() - 1);
    }
  }

  /** Returns whether its spot is now its true position. */
  private boolean catchUp(Subject subject) {
    Exposure at = subject.entity.exposure;
    if (subject.cell == null) {
      return true;
    }
    if (subject.spot.isDue(at.x(), at.y(), at.z(), subject.cullDistance * Spot.SLACK, now)) {
      grid.move(subject, at.x(), at.y(), at.z(), now);
    }
    return subject.spot.distanceSquared(at.x(), at.y(), at.z()) == 0;
  }

  /**
   * A viewer looks from the point that the game set, else from its pawn, else from where it last
   * did.
   */
  private void follow(Viewer viewer) {
    double[] point = viewer.player.viewPoint();
    Entity pawn = viewer.player.pawn();
    if (point != null) {
      follow(viewer, point[0], point[1], point[2]);
    } else if (pawn != null && pawn.exposure.isPositioned()) {
      follow(viewer, pawn.exposure.x(), pawn.exposure.y(), pawn.exposure.z());
    }
  }

  private void follow(Viewer viewer, double x, double y, double z) {
    if (!viewer.positioned
        || viewer.spot.isDue(x, y, z, grid.viewerSlack() * Math.min(1, viewer.scale), now)) {
      grid.move(viewer, x, y, z, now);
    }
  }

  /** Files a subject under its present settings, and judges it for everyone. */
  private void refile(Subject subject) {
    Exposure exposure = subject.entity.exposure;
    grid.remove(subject);
    subject.cullDistance =
        Math.min(
            LONGEST_CULL,
            exposure.cullDistance() == 0 ? defaultCullDistance : exposure.cullDistance());
    if (exposure.isPositioned()) {
      subject.spot.set(exposure.x(), exposure.y(), exposure.z());
      grid.add(subject);
    }
    groups.file(subject, subject.group, exposure.group());
    parties.file(subject, subject.party, exposure.party());
    if (isEverywhere(exposure)) {
      everywhere.add(subject);
    } else {
      everywhere.remove(subject);
    }
    if (exposure.rule() != null && !subject.ruled) {
      subject.ruled = true;
      ruled.add(subject);
    }
    judgeForAll(subject, false);
  }

  private boolean isEverywhere(Exposure exposure) {
    return exposure.group() == null
        && switch (exposure.mode()) {
          case ALWAYS -> true;
          case BY_DISTANCE -> relevantWithoutPosition && !exposure.isPositioned();
          case OWNER_ONLY, AS_OWNER -> false;
        };
  }

  private void judgeForAll(Subject subject, boolean polled) {
    for (int i = 0; i < viewers.size(); i++) {
      judge(viewers.get(i), subject, polled);
    }
  }

  /**
   * Judges a pair anew, and passes a changed verdict on to the followers, depth first. They enter
   * after their owner and leave before it. A loop, since a chain may be longer than the stack.
   */
  private void judge(Viewer viewer, Subject top, boolean polled) {
    if (!reverses(viewer, top)) {
      return;
    }
    Subject at = top;
    Entity next = top.entity.firstOwned();
    while (true) {
      if (next != null) {
        Subject follower = ifFollower(next);
        if (follower != null && reverses(viewer, follower)) {
          at = follower;
          next = next.firstOwned();
        } else {
          next = next.nextSibling();
        }
        continue;
      }
      if (!viewer.relevant.contains(at)) {
        at.viewers.remove(viewer);
        viewer.listener.onLeave(at.entity, Ending.IRRELEVANT, polled);
      }
      if (at == top) {
        return;
      }
      next = at.entity.nextSibling();
      at = requireNonNull(at.leader());
    }
  }

  /** Records the present verdict, and returns whether it is new. An entry is announced here. */
  private boolean reverses(Viewer viewer, Subject subject) {
    if (subject.fresh || !subject.isLive()) {
      return false;
    }
    boolean was = viewer.relevant.contains(subject);
    boolean near =
        subject.cell != null && SpatialGrid.isNear(viewer, subject.spot, subject.cullDistance, was);
    if (isRelevant(viewer, subject, near) == was) {
      return false;
    }
    if (was) {
      viewer.relevant.remove(subject);
    } else {
      viewer.relevant.add(subject);
      subject.viewers.add(viewer);
      viewer.listener.onEnter(subject.entity);
    }
    return true;
  }

  private @Nullable Subject ifFollower(Entity entity) {
    return entity.exposure.mode() == Exposure.Mode.AS_OWNER ? subjects.get(entity) : null;
  }

  private void judgeFollowers(Viewer viewer, Subject owner) {
    for (Entity owned = owner.entity.firstOwned(); owned != null; owned = owned.nextSibling()) {
      Subject follower = ifFollower(owned);
      if (follower != null) {
        judge(viewer, follower, false);
      }
    }
  }

  /** {@link Verdicts} and {@link Secrecy} must follow any change here. */
  private boolean isRelevant(Viewer viewer, Subject subject, boolean near) {
    Entity entity = subject.entity;
    if ((!viewer.player.inLevel && !entity.survivesTravel())
        || !viewer.build.has(entity.root.type())) {
      return false;
    }
    if (entity.owningPlayer() == viewer.player) {
      return true;
    }
    if (entity.isController()
        || viewer.player.heldBehindMicros > 0
        || (subject.group.key != null && !groups.admits(viewer.player, subject.group.key))) {
      return false;
    }
    Entity owner = entity.owner();
    boolean inParty = subject.party.key != null && parties.admits(viewer.player, subject.party.key);
    boolean byMode =
        switch (entity.exposure.mode()) {
          case ALWAYS -> true;
          case OWNER_ONLY -> false;
          case AS_OWNER ->
              owner == null ? near || inParty : viewer.relevant.contains(subjects.get(owner));
          case BY_DISTANCE ->
              inParty
                  || (subject.cell != null
                      ? near
                      : relevantWithoutPosition || subject.group.key != null);
        };
    return byMode && passesRule(entity, viewer.player);
  }

  /** Asks an entity's rule, if it has one, and leaves the verdict as it stands. */
  public boolean passesRule(Entity entity, Player player) {
    Predicate<Player> rule = entity.exposure.rule();
    return rule == null || scene.ask(Predicate::test, rule, player);
  }
}
