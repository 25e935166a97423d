package dev.ghostline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

/** Checks the calls that reach the server against what the clients sent. */
final class Referee {
  private final Model model;

  Referee(Model model) {
    this.model = model;
  }

  void onReport(Cast.Pilot pilot, int lane, int call, byte[] load) {
    Witness sender = model.personOf(pilot).witness;
    assertThat(call)
        .as("the next call of %s on lane %d", pilot, lane)
        .isEqualTo(sender.reports.get(lane).poll());
    assertThat(load).isEqualTo(Cast.loadOf(call));
    if (lane == 0) {
      onMainLane(sender, call);
    }
  }

  void onUse(Cast.Pilot pilot, Cast.Thing thing, int call) {
    Model.Person person = model.personOf(pilot);
    assertThat(model.byNumber.get(thing.number).person())
        .as("the owner of %s", thing)
        .isSameAs(person);
    person.witness.usesRun.add(call);
    onMainLane(person.witness, call);
  }

  void onSteer(Cast.Pilot pilot, int call) {
    Witness sender = model.personOf(pilot).witness;
    assertThat(call).as("an unreliable call").isGreaterThan(sender.lastSteer);
    sender.lastSteer = call;
  }

  private static void onMainLane(Witness sender, int call) {
    assertThat(call).as("a call on the main lane").isGreaterThan(sender.lastMainCall);
    sender.lastMainCall = call;
  }
}
