package dev.ghostline.examples.raft.rules;

import dev.ghostline.World;
import java.util.ArrayList;
import java.util.List;
import org.dyn4j.collision.CategoryFilter;
import org.dyn4j.collision.Filter;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.ContinuousDetectionMode;
import org.dyn4j.dynamics.Settings;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;

/**
 * One side's dyn4j world. Its coordinates are the deck's, so it never learns that the raft moves.
 */
final class Engine {
  private static final long CRATES = 1;
  private static final long SAILORS = 2;
  private static final long RAILS = 4;

  static final Filter CRATE = new CategoryFilter(CRATES, CRATES | SAILORS | RAILS);
  static final Filter SAILOR_ABOARD = new CategoryFilter(SAILORS, CRATES | SAILORS);

  /** A sailor off the raft has the world's coordinates, and so must touch nothing here. */
  static final Filter SAILOR_ASHORE = new CategoryFilter(0, 0);

  private final org.dyn4j.world.World<Body> dyn4j = new org.dyn4j.world.World<>();
  private final List<DeckBody> bodies = new ArrayList<>();

  private Engine() {
    dyn4j.setGravity(0, 0);
    // Each of these keeps state that a rollback would not restore.
    Settings settings = dyn4j.getSettings();
    settings.setWarmStartingEnabled(false);
    settings.setAtRestDetectionEnabled(false);
    settings.setContinuousDetectionMode(ContinuousDetectionMode.NONE);
    for (int side = -1; side <= 1; side += 2) {
      addRail(side * Deck.HALF_LENGTH, 0, 2 * Deck.WALKWAY, 2 * Deck.HALF_WIDTH);
      addRail(0, side * Deck.HALF_WIDTH, 2 * Deck.HALF_LENGTH, 2 * Deck.WALKWAY);
    }
  }

  static Engine of(World world) {
    return world.subsystem(Engine.class, unused -> new Engine());
  }

  private void addRail(double x, double y, double length, double width) {
    Body rail = new Body();
    rail.addFixture(Geometry.createRectangle(length, width))
        .setFilter(new CategoryFilter(RAILS, CRATES));
    rail.setMass(MassType.INFINITE);
    rail.translate(x, y);
    dyn4j.addBody(rail);
  }

  void add(DeckBody body) {
    bodies.add(body);
    dyn4j.addBody(body.rigid);
  }

  void remove(DeckBody body) {
    bodies.remove(body);
    dyn4j.removeBody(body.rigid);
  }

  void step(float seconds) {
    bodies.forEach(body -> body.beforeStep(seconds));
    // The contacts that the last step found are stale once a body has been put elsewhere.
    dyn4j.setUpdateRequired(true);
    dyn4j.step(1, seconds);
  }
}
