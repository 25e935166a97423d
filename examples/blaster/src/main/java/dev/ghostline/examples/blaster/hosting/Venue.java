package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;

/** The network that a {@link BotMatch} is played on, and its clock. */
public interface Venue {
  /** The server's transport. */
  Transport bind();

  /** A client's transport, behind the venue's faults. */
  Transport open();

  /** Lets the rest of one step pass. */
  void awaitStep();

  /** The simulator, in virtual time. One seed always plays the same match. */
  static Venue simulated(LinkFaults faults, long seed) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(faults);
    return new Venue() {
      @Override
      public Transport bind() {
        return network.bind(7777);
      }

      @Override
      public Transport open() {
        return network.open();
      }

      @Override
      public void awaitStep() {
        network.advanceNanos(1_000_000_000L / Rules.STEP_RATE);
      }
    };
  }

  /** Real UDP on free ports of this machine's loopback, in real time. */
  static Venue loopback(LinkFaults faults, long seed) {
    return new LoopbackVenue(faults, seed);
  }
}
