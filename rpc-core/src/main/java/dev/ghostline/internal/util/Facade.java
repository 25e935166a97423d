package dev.ghostline.internal.util;

/**
 * The base of a public class that stands for an object of the engine. Ghostline's other modules
 * reach that object through {@link Facades}, so the public class needs no method for it.
 */
public abstract class Facade<E> {
  final E engine;

  protected Facade(E engine) {
    this.engine = engine;
  }
}
