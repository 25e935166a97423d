package dev.ghostline.gameplay.ride;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetSet;
import java.util.stream.IntStream;

/** Holds the tokens that are in nobody's bag. */
@NetClass
public class Chest extends Actor {
  public static final int TOKENS = 6;

  @Replicated public final NetSet<Integer> tokens = new NetSet<>();

  Chest() {
    setRelevancy(Relevancy.ALWAYS);
  }

  public static Chest spawn(World world) {
    return world.spawn(
        Chest.class, null, chest -> IntStream.range(0, TOKENS).forEach(chest.tokens::add));
  }
}
