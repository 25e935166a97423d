package dev.ghostline.simulation.stress;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Makes the game's own code throw, in the places and with the kinds that a seed picks. */
final class Saboteur {
  enum Site {
    HOOK,
    LISTENER,
    CONSTRUCTOR,
    CONTROLLER,
    LOGIN,
    VALIDATE,
    KEY,
    MARSHALER,
    RECORD
  }

  private static final String PLANTED = "planted";

  /** Constructors, keys and marshalers have no world through which to find a service. */
  private static final ThreadLocal<Saboteur> CURRENT = new ThreadLocal<>();

  private final Dice dice;
  private final Set<Site> sites = EnumSet.noneOf(Site.class);
  private final int odds;

  /** The client whose code is running; null for the server's. */
  Guest side;

  boolean resting;

  /** Whether a controller's constructor has thrown on the server, which cannot tell for whom. */
  boolean serverLacksController;

  Saboteur(Dice dice) {
    this.dice = dice;
    boolean peaceful = dice.oneIn(3);
    for (Site site : Site.values()) {
      if (!peaceful && dice.oneIn(2)) {
        sites.add(site);
      }
    }
    odds = (int) dice.between(3, 100);
  }

  void takeOver() {
    CURRENT.set(this);
  }

  static Saboteur current() {
    return CURRENT.get();
  }

  boolean strikes(Site site) {
    return !resting && sites.contains(site) && dice.oneIn(odds);
  }

  static void visit(Site site) {
    if (current().strikes(site)) {
      throw current().strike();
    }
  }

  /** Never returns. */
  RuntimeException strike() {
    List<Function<String, Throwable>> kinds =
        List.of(
            IllegalStateException::new,
            IOException::new,
            AssertionError::new,
            StackOverflowError::new,
            NoClassDefFoundError::new,
            OutOfMemoryError::new);
    return unchecked(dice.of(kinds).apply(PLANTED));
  }

  @SuppressWarnings("unchecked") // Kotlin and Lombok throw checked exceptions like this.
  private static <T extends Throwable> RuntimeException unchecked(Throwable error) throws T {
    throw (T) error;
  }

  static boolean planted(Throwable error) {
    return error != null && (PLANTED.equals(error.getMessage()) || planted(error.getCause()));
  }
}
