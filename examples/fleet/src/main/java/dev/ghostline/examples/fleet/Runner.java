package dev.ghostline.examples.fleet;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;

/** The whole game: the first to take thirty steps wins. */
@NetClass
abstract class Runner extends Actor {
  static final String MATCH_TYPE = "race";
  static final int FINISH = 30;

  @Replicated int steps;

  static Schema schema() {
    return Schema.of(Runner.class);
  }

  @Server(reliable = true, maxPerSecond = 60)
  abstract void serverStep();

  @NetMulticast(reliable = true)
  abstract void multicastWon();

  void serverStep_Implementation() {
    if (world().actors(Runner.class).stream().allMatch(runner -> runner.steps < FINISH)
        && ++steps == FINISH) {
      multicastWon();
    }
  }

  void multicastWon_Implementation() {
    world().service(Referee.class).onWin(this);
  }

  /** Hears how the race ends, on each side. */
  interface Referee {
    void onWin(Runner winner);
  }
}
