package dev.ghostline.bench.growth;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import org.jspecify.annotations.Nullable;

/** An actor that names another. */
@NetClass
abstract class Pointer extends Token {
  @Replicated(onRep = "onTargetChanged")
  @Nullable Actor target;

  void onTargetChanged() {
    tally().pointerChanges++;
  }
}
