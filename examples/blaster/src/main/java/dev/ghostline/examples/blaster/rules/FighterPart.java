package dev.ghostline.examples.blaster.rules;

import dev.ghostline.ActorComponent;

/** A component of a {@link Fighter}. */
abstract class FighterPart extends ActorComponent {
  final Fighter fighter() {
    return (Fighter) actor();
  }
}
