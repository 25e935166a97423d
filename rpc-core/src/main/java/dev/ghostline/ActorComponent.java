package dev.ghostline;

import dev.ghostline.internal.world.Part;

/**
 * A piece of an actor with calls and properties of its own. It has its actor's owner, role and
 * relevancy, and its properties arrive together with the actor's. Game thread.
 */
public abstract non-sealed class ActorComponent extends Networked {
  @SuppressWarnings("this-escape") // The part only keeps the reference.
  private final Part part = new Part(this);

  /** For subclasses, which {@link Actor#addComponent} constructs. */
  @SuppressWarnings("this-escape")
  protected ActorComponent() {}

  @Override
  final Part part() {
    return part;
  }

  /** The actor that this belongs to. */
  public final Actor actor() {
    return Actor.of(part.entity());
  }
}
