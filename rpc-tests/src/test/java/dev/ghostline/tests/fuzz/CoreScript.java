package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Every kind of call, spawn, update and end that the core sends. */
final class CoreScript implements Script {
  @Override
  public Schema schema() {
    return Subject.SCHEMA;
  }

  @Override
  public Actor spawnPawn(World world) {
    return world.spawn(Subject.class);
  }

  @Override
  public void actOnServer(World world, int tick) {
    List<Subject> subjects = world.actors(Subject.class);
    if (subjects.isEmpty()) {
      return;
    }
    Subject first = subjects.get(0);
    Subject last = subjects.get(subjects.size() - 1);
    first.x = tick * 0.5f;
    first.secret += tick;
    first.point = tick % 3 == 0 ? null : new Subject.Point(tick, (short) 2);
    first.components(Subject.Attachment.class).forEach(attachment -> attachment.charge++);
    first.multicastPing(tick);
    switch (tick) {
      case 7, 15 -> first.friend = world.spawn(Subject.class, first);
      case 8, 11 -> {
        first.list.add("item " + tick);
        first.set.add(tick);
        first.map.put(tick, last);
      }
      case 9 -> first.addComponent(Subject.Attachment.class);
      case 10 -> first.multicastEverything(Subject.Everything.sample(3, last));
      case 12 -> last.setOwner(null);
      case 13 -> {
        first.list.clear();
        first.set.remove(8);
        first.map.remove(8);
        first.everything = Subject.Everything.sample(1, last);
      }
      case 14 -> last.destroy();
      case 16 -> {
        CompletableFuture<?> unused = first.clientAsk(tick);
      }
      case 17 -> last.tearOff();
      case 21 -> {
        first.setSurvivesTravel(true);
        world.travel("next");
      }
      default -> {}
    }
  }

  @Override
  public void actOnClient(NetClient client, int tick) {
    if (!client.isConnected() || !(client.controller().pawn() instanceof Subject pawn)) {
      return;
    }
    pawn.serverMove(tick);
    switch (tick) {
      case 8 -> pawn.serverEverything(Subject.Everything.sample(2, pawn));
      case 10 -> pawn.serverShout("hello");
      case 12 -> {
        CompletableFuture<?> unused = pawn.serverAsk(pawn);
      }
      default -> {}
    }
  }
}
