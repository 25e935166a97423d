package dev.ghostline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.ActorComponent;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireName;
import dev.ghostline.collection.NetList;
import dev.ghostline.internal.world.Part;
import dev.ghostline.simulation.Cast.Thing;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An older build than {@link NewCast}, and all the builds that its clients have. */
final class OldCast {
  private static final Schema WITHOUT_MOD =
      Schema.of(OldThing.class, OldPilot.class, Cast.Gadget.class, Gear.class);
  private static final Schema WITH_MOD =
      WITHOUT_MOD.withMod(NewCast.MOD, Relic.class, NewCast.Charm.class);

  static final List<String> DESCRIPTIONS =
      List.of(WITH_MOD.describe(), NewCast.WITHOUT_COMETS.describe());

  static final List<Build> CLIENTS =
      List.of(
          NewCast.SERVER,
          NewCast.build(
              NewCast.WITHOUT_MOD.withMod("another", Simulation.Director.class),
              lacking(NewCast.Relic.class),
              false),
          NewCast.build(
              NewCast.WITHOUT_COMETS, lacking(NewCast.Comet.class, NewCast.Relic.class), false),
          new Build(
              WITHOUT_MOD,
              OldPilot.class,
              List.of(OldThing.class),
              lacking(NewCast.Comet.class, NewCast.Relic.class),
              false),
          new Build(
              WITH_MOD,
              OldPilot.class,
              List.of(OldThing.class),
              lacking(NewCast.Comet.class),
              true));

  private OldCast() {}

  private static Predicate<Thing> lacking(Class<?>... classes) {
    return thing -> Stream.of(classes).noneMatch(type -> type.isInstance(thing));
  }

  enum Kind {
    AXE,
    PIKE,
    SWORD;

    /** What stands in for the new build's four. */
    static Kind at(int revision) {
      return revision % 2 == 0 ? AXE : SWORD;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Loot(byte @Nullable [] secret, Kind kind) {}

  record Mark(int number) {}

  record Grade(@WireDefault("none") String remark, Kind kind) {}

  @NetClass
  @WireName("game.Thing")
  abstract static class OldThing extends Thing {
    @Replicated int gears;
    @Replicated int gone = 77;

    @Replicated
    @Quantized(min = 0, max = 150, precision = 1)
    float heat;

    @Replicated Mark mark = new Mark(0);
    @Replicated Grade grade = new Grade("none", Kind.AXE);
    @Replicated final NetList<Mark> trail = new NetList<>();

    /** The server no longer shows these two to the same players. */
    @Replicated Loot loot;

    @Replicated(condition = Condition.OWNER_ONLY)
    byte[] plan;

    private final Cast.Gadget constructedWith = component(Cast.Gadget.class);

    @NetMulticast(reliable = true)
    abstract void herald(@Nullable Thing about, int call, Loot prize);

    @NetMulticast(reliable = false)
    abstract void glint(int call, Kind kind);

    void herald_Implementation(@Nullable Thing about, int call, Loot prize) {
      assertThat(prize.kind).isEqualTo(Kind.at(call));
      announce_Implementation(call, about);
    }

    void glint_Implementation(int call, Kind kind) {
      assertThat(kind).isEqualTo(Kind.at(call));
      sparkle_Implementation(call);
    }

    @Override
    void checkOwnMembers(Witness witness) {
      float coarse = (float) Math.rint(Math.min(150, NewCast.heatAt(revision)));
      witness.expect(
          this,
          List.of(gone, heat, mark.number, grade),
          List.of(77, coarse, revision, new Grade("none", Kind.at(revision))));
      witness.expect(this, trail.stream().map(Mark::number).toList(), NewCast.trailAt(revision));
      witness.expect(
          this,
          components(Gear.class).stream().map(Gear::getMark).toList(),
          Collections.nCopies(gears, mark));
      witness.onSecrets(loot == null ? null : loot.secret, plan);
      components(NewCast.Charm.class).forEach(charm -> witness.onSecrets(charm.secret));
    }

    @Override
    void checkOwnMembersAgainst(Thing real, boolean isTeammate) {
      assertThat(loot == null ? null : loot.secret).isEqualTo(ownerSecret);
      assertThat(plan).isEqualTo(isTeammate ? real.teamSecret : null);
      if (real.components(Cast.Gadget.class).stream().anyMatch(each -> Part.of(each).isDefault())) {
        assertThat(component(Cast.Gadget.class)).isSameAs(constructedWith);
      }
    }
  }

  @NetClass
  @WireName("charms.Relic")
  abstract static class Relic extends OldThing {}

  @NetClass
  @WireName("game.Gear")
  abstract static class Gear extends ActorComponent {
    @Replicated
    abstract Mark getMark();

    abstract void setMark(Mark mark);
  }

  @NetClass
  @WireName("game.Pilot")
  abstract static class OldPilot extends Cast.Pilot {
    @Override
    void sendReport(int call) {
      aGoneCall();
      file(call, Cast.loadOf(call));
    }

    @Server(reliable = true)
    abstract void aGoneCall();

    @Server(reliable = true, withValidation = false)
    abstract void file(int call, byte[] load);

    void aGoneCall_Implementation() {}

    void file_Implementation(int call, byte[] load) {}
  }
}
