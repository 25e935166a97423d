package dev.ghostline.bench.growth;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import java.util.List;

/** An actor with a collection of each kind. */
@NetClass
abstract class Ledger extends Token {
  @Replicated final NetList<Integer> list = new NetList<>();
  @Replicated final NetSet<Integer> set = new NetSet<>();
  @Replicated final NetMap<Integer, Integer> map = new NetMap<>();
  @Replicated final NetSet<Actor> actorSet = new NetSet<>();
  @Replicated List<Actor> actorList = List.of();
}
