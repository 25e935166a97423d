package dev.ghostline.testing;

import org.jspecify.annotations.Nullable;

/** The way from one simulated transport to another. */
final class Route {
  final Link link;

  /** Null while the network's default applies. */
  @Nullable LinkFaults faults;

  Route(Link link) {
    this.link = link;
  }
}
