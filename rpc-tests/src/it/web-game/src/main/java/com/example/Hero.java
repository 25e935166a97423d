package com.example;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import java.util.concurrent.CompletableFuture;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Walks to the forge, and has a sword made there. */
@NetClass
abstract class Hero extends Actor {
  static final float FORGE_X = 5;

  enum Metal {
    IRON,
    GOLD
  }

  record Sword(Metal metal, @Nullable String engraving) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Legs.Input, Legs.State> {
    record Input(@Quantized(min = -1, max = 1, precision = 0.02) float push) {}

    record State(float x) {}

    Legs() {
      super(60, new State(0));
    }

    @Override
    protected Input sampleInput() {
      return new Input(state().x() < FORGE_X ? 1 : 0);
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      return new State(Math.min(FORGE_X, state.x() + input.push() * 10 * seconds));
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x(), 0, 0);
    }
  }

  private final Legs legs = addComponent(Legs.class);
  private final NetTransform transform = addComponent(NetTransform.class);

  @Replicated private final NetList<Sword> bag = new NetList<>();
  @Replicated private final NetMap<Metal, Integer> ore = new NetMap<>();
  @Replicated private @Nullable Metal lastForged;

  @Replicated(condition = Condition.OWNER_ONLY, onRep = "onRep_coins")
  private short coins = 10;

  @Replicated(onRep = "onRep_isAtForge")
  private boolean isAtForge;

  @Server(reliable = true, withValidation = false)
  abstract CompletableFuture<Sword> serverForge(Metal metal);

  Sword serverForge_Implementation(Metal metal) {
    coins -= 3;
    lastForged = metal;
    ore.put(metal, 2);
    bag.add(new Sword(metal, null));
    Duel duel = world().actors(Duel.class).get(0);
    duel.playerOf(this).addScore(1);
    return new Sword(metal, "Zoë");
  }

  void onRep_coins(short before) {
    System.out.println("coins " + before + " to " + coins + ": " + bag + ore + lastForged);
  }

  void onRep_isAtForge() {
    System.out.println("at the forge, shown at " + Math.round(transform.position().x()));
    serverForge(Metal.GOLD).thenAccept(sword -> System.out.println("forged " + sword));
  }

  @Override
  protected void tick(float seconds) {
    if (hasAuthority()) {
      isAtForge = legs.state().x() == FORGE_X;
    }
  }
}
