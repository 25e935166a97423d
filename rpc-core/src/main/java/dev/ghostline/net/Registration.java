package dev.ghostline.net;

/** A listener or timer that was registered. Game thread. */
@FunctionalInterface
public interface Registration {
  /** Stops it from running again. Removing twice does nothing. Game thread. */
  void remove();
}
