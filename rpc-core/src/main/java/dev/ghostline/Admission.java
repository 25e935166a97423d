package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.util.Facade;
import dev.ghostline.internal.util.Facades;
import org.jspecify.annotations.Nullable;

/** The answer of {@link NetServer.Builder#preLogin}. Immutable. */
@SuppressWarnings("exports") // The base has no member that a game can see.
public final class Admission extends Facade<ServerEvents.Verdict> {
  Admission(ServerEvents.Verdict verdict) {
    super(verdict);
  }

  private Admission(@Nullable String refusal, @Nullable Object value, @Nullable String identity) {
    this(new ServerEvents.Verdict(refusal, value, identity));
  }

  /** Lets the client in. */
  public static Admission admit() {
    return new Admission(null, null, null);
  }

  /** Lets the client in, with a value that {@link PlayerController#admittedWith} returns. */
  public static Admission admit(Object value) {
    return new Admission(null, requireNonNull(value), null);
  }

  /** Turns the client away, with a message that it will see. */
  public static Admission refuse(String message) {
    return new Admission(requireNonNull(message), null, null);
  }

  /**
   * Says who was admitted, such as an account's id. A later login with the same identity replaces
   * this connection and, if the server has a rejoin grace period, gets this player back.
   */
  public Admission withIdentity(String identity) {
    return new Admission(verdict().refusal(), verdict().value(), requireNonNull(identity));
  }

  /** The same answer, with a value that {@link PlayerController#admittedWith} returns. */
  public Admission withValue(Object value) {
    return new Admission(verdict().refusal(), requireNonNull(value), verdict().identity());
  }

  /** Whether it lets the client in, for a hook that builds on another's answer. */
  public boolean isAdmitted() {
    return verdict().refusal() == null;
  }

  /** Who was admitted, or null if nobody said. */
  public @Nullable String identity() {
    return verdict().identity();
  }

  ServerEvents.Verdict verdict() {
    return Facades.engineOf(this);
  }
}
