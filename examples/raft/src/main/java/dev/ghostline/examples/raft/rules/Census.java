package dev.ghostline.examples.raft.rules;

import dev.ghostline.World;

/** Counts items. None is ever made or lost, so every side should always get the same sum. */
public final class Census {
  private Census() {}

  /** All items as one sailor's side shows them: buried, in bags, in the chest and loose. */
  public static Items of(Sailor viewer) {
    World world = viewer.world();
    Holdings own = viewer.orders.holdings();
    Items all = own.bag().plus(own.chest());
    for (int tile = 0; tile < Sea.TILES; tile++) {
      all = all.plus(viewer.orders.tile(tile).loot(), 1);
    }
    for (Sailor sailor : world.actors(Sailor.class)) {
      all = sailor == viewer ? all : all.plus(sailor.carried());
    }
    for (LooseItem loose : world.actors(LooseItem.class)) {
      // A stand-in lives on for a while, unseen, after the server's actor has come.
      boolean isReplaced = loose.hasAuthority() && !loose.transform.isShown();
      all = isReplaced ? all : all.plus(loose.item, 1);
    }
    return all;
  }
}
