package dev.ghostline.archive.internal.replay.model;

import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.world.Ending;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/** What happens in a frame once its values are in force. */
public sealed interface Happening {
  /**
   * A call on an actor or component.
   *
   * @param number its place among the calls of the class
   * @param micros the time in its context, if it has one
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written to.
  record Call(
      long target, ClassLayout type, int number, long micros, byte[] arguments, Hearers hearers)
      implements Happening {
    public CallDescription description() {
      return type.description.calls().get(number);
    }

    public boolean isForOwner() {
      return description().direction().equals(CallDescription.CLIENT);
    }
  }

  /**
   * Whom the server meant a call for. No file says this.
   *
   * @param owner the player who owned its actor at that moment, or 0
   * @param only the players who passed its audience and could have had its actor; null for all
   */
  record Hearers(long owner, boolean skipsOwner, @Nullable LongOpenHashSet only) {
    public static final Hearers ALL = new Hearers(0, false, null);
  }

  /** The end of an actor or component; or of a placed actor of which nothing else is known. */
  record End(long id, Ending ending) implements Happening {
    /** Whether a placed actor that ends so is gone from its level. */
    public boolean isForGood() {
      return ending == Ending.DESTROYED || ending == Ending.TORN_OFF;
    }
  }
}
