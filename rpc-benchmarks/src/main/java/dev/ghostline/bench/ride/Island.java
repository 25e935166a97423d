package dev.ghostline.bench.ride;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetSet;

/** A row of tiles along x, which bar the way until they are dug, and a chest of items. */
@NetClass
class Island extends Actor {
  static final int TILES = 50;
  static final int ITEMS = 8;

  @Replicated final NetBytes dug = new NetBytes(TILES);
  @Replicated final NetSet<Integer> chest = new NetSet<>();

  Island() {
    setRelevancy(Relevancy.ALWAYS);
  }
}
