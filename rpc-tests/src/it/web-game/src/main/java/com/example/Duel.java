package com.example;

import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.match.GameMode;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.gameplay.match.PlayerState;

/** A match that starts with its first player. */
@NetClass
class Duel extends GameMode<GameState, PlayerState> {
  static final Schema SCHEMA =
      Schema.of(
          GameState.class, PlayerState.class, Hero.class, Hero.Legs.class, NetTransform.class);

  Duel() {
    super(GameState.class, PlayerState.class);
    setDuration(Phase.WARM_UP, 0);
  }

  @Override
  protected void onPlayerReady(PlayerState player) {
    player.setName("Ann");
    player.controller().possess(spawn(Hero.class, null, hero -> {}));
  }
}
