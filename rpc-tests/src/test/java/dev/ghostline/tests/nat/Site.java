package dev.ghostline.tests.nat;

import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedRouter;
import dev.ghostline.testing.SimulatedRouter.Kind;
import dev.ghostline.testing.SimulatedTransport;
import java.util.List;

/** A player's socket, and the routers in front of it from the outermost on. */
public record Site(Line line, List<SimulatedRouter> routers, SimulatedTransport socket) {
  public enum Line {
    PUBLIC,
    FORWARDED,
    FULL_CONE,
    ADDRESS_RESTRICTED,
    PORT_RESTRICTED,
    TWO_ROUTERS,
    SYMMETRIC;

    boolean filtersByPort() {
      return compareTo(PORT_RESTRICTED) >= 0;
    }

    /** A symmetric router's port for a peer is unknown, so that peer must let any port in. */
    boolean punchesWith(Line other) {
      return !(filtersByPort()
          && other.filtersByPort()
          && (this == SYMMETRIC || other == SYMMETRIC));
    }
  }

  static Site on(SimulatedNetwork network, Line line) {
    if (line == Line.PUBLIC) {
      return new Site(line, List.of(), network.open());
    }
    SimulatedRouter outer =
        network.addRouter(
            switch (line) {
              case FORWARDED -> Kind.SYMMETRIC;
              case TWO_ROUTERS -> Kind.PORT_RESTRICTED;
              default -> Kind.valueOf(line.name());
            });
    if (line == Line.TWO_ROUTERS) {
      SimulatedRouter inner = outer.addRouter(Kind.PORT_RESTRICTED);
      return new Site(line, List.of(outer, inner), inner.bind(7777));
    }
    SimulatedTransport socket = outer.bind(7777);
    if (line == Line.FORWARDED) {
      outer.forwardPortOf(socket);
    }
    return new Site(line, List.of(outer), socket);
  }

  /** Another machine on the same LAN. */
  Site neighbour() {
    return new Site(line, routers, routers.get(routers.size() - 1).bind(0));
  }
}
