package dev.ghostline.internal.util;

/** Apart from {@link Facade}, whose public subclasses would inherit even a static method. */
public final class Facades {
  private Facades() {}

  public static <E> E engineOf(Facade<E> facade) {
    return facade.engine;
  }
}
