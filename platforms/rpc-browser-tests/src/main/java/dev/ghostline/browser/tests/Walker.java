package dev.ghostline.browser.tests;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;

/** A player's pawn. */
@NetClass
class Walker extends Actor {
  final Legs legs = addComponent(Legs.class);
  final NetTransform transform = addComponent(NetTransform.class);
}
