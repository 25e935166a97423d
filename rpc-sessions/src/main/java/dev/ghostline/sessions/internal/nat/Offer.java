package dev.ghostline.sessions.internal.nat;

/**
 * A guest's wish to reach a host, which the lobby service passes on.
 *
 * @param secret random, and the same for as long as the guest stays; it keys their probes
 * @param round rises each time that the guest wants the host to punch again
 */
public record Offer(String secret, int round, Candidates candidates) {
  /** Never shows the secret. */
  @Override
  public String toString() {
    return "Offer[" + round + ", " + candidates + "]";
  }
}
