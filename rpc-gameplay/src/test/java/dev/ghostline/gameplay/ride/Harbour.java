package dev.ghostline.gameplay.ride;

import dev.ghostline.Schema;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedSpawns;

/** The classes of a small game that uses every kind of prediction. */
public final class Harbour {
  public static final int RATE = 60;

  public static final Schema SCHEMA =
      Schema.of(
          Prop.class,
          Barge.class,
          Barge.Helm.class,
          Sailor.class,
          Sailor.Legs.class,
          Sailor.Hands.class,
          Crate.class,
          Crate.Body.class,
          Yard.class,
          Yard.Engine.class,
          Chest.class,
          Pebble.class,
          Hopper.class,
          Hopper.Spring.class,
          PredictedSpawns.class,
          NetTransform.class);

  private Harbour() {}
}
