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
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.collection.NetList;
import dev.ghostline.simulation.Cast.Thing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The server's build in a mixed game. What it adds to a thing follows from the revision, so that a
 * client can tell at any moment whether it shows a mix of two ticks.
 */
final class NewCast {
  static final String MOD = "charms";
  static final Schema WITHOUT_COMETS =
      Schema.of(NewThing.class, NewPilot.class, Cast.Gadget.class, Gear.class, Badge.class);
  static final Schema WITHOUT_MOD =
      Schema.of(
          NewThing.class, NewPilot.class, Cast.Gadget.class, Gear.class, Badge.class, Comet.class);
  static final Build SERVER =
      build(WITHOUT_MOD.withMod(MOD, Relic.class, Charm.class), thing -> true, true);

  private NewCast() {}

  static Build build(Schema schema, Predicate<Thing> has, boolean hasMod) {
    return new Build(
        schema,
        NewPilot.class,
        List.of(NewThing.class, NewThing.class, Comet.class, Relic.class),
        has,
        hasMod);
  }

  enum Kind {
    @WireFallback
    AXE,
    @WireFallback("SWORD")
    BLADE,
    BOW,
    SWORD;

    static Kind at(int revision) {
      return values()[revision % values().length];
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Loot(Kind kind, byte @Nullable [] secret, @WireDefault("3") int count) {}

  /** It has a journal here, and slots in the older build. */
  record Mark(int number, @WireDefault("") String text) {}

  /** The other way round. */
  record Grade(Kind kind) {}

  @NetClass
  @WireName("game.Thing")
  abstract static class NewThing extends Thing {
    @Replicated int added;
    @Replicated int gears;

    @Replicated
    @Quantized(min = 0, max = 200, precision = 0.25)
    float heat;

    @Replicated Mark mark = new Mark(0, "0");
    @Replicated Grade grade = new Grade(Kind.AXE);
    @Replicated final NetList<Mark> trail = new NetList<>();

    @Replicated(condition = Condition.OWNER_ONLY)
    Loot loot;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isAlly")
    byte[] plan;

    private byte[] modSecret;

    boolean isAlly(Cast.Pilot pilot) {
      return isTeammate(pilot);
    }

    @Override
    void addEarlierComponents() {
      addComponent(Badge.class);
    }

    @Override
    void onRevised() {
      added = revision;
      heat = heatAt(revision);
      mark = new Mark(revision, Integer.toString(revision));
      grade = new Grade(Kind.at(revision));
      trail.add(mark);
      if (trail.size() > 3) {
        trail.remove(0);
      }
      gears = components(Gear.class).size();
      components(Gear.class).forEach(gear -> gear.setMark(mark));
    }

    @Override
    void onNewSecrets(Supplier<byte[]> secrets) {
      loot = new Loot(Kind.BLADE, ownerSecret, 9);
      plan = teamSecret;
      modSecret = secrets.get();
      components(Charm.class).forEach(charm -> charm.secret = modSecret);
    }

    @Override
    byte[] modSecret() {
      return modSecret;
    }

    /** Sometimes so many that the later ones have no slots in a row. */
    @Override
    void changeOtherComponents(Random random) {
      for (int left = random.nextInt(8) == 0 ? 18 : 1; left > 0; left--) {
        List<ActorComponent> others = new ArrayList<>(components(Gear.class));
        others.addAll(components(Charm.class));
        if (!others.isEmpty() && (others.size() > 24 || random.nextInt(4) == 0)) {
          others.get(random.nextInt(others.size())).destroy();
        } else if (random.nextInt(3) == 0) {
          addComponent(Charm.class).secret = modSecret;
        } else {
          addComponent(Gear.class);
        }
      }
    }

    @Override
    void tell(int call, Thing about) {
      aNewCall();
      herald(call, new Loot(Kind.at(call), null, call), about, -call);
    }

    @Override
    void flash(int call) {
      glint(call, Kind.at(call));
    }

    @NetMulticast(reliable = true)
    abstract void aNewCall();

    @NetMulticast(reliable = true)
    abstract void herald(
        int call, Loot prize, @Nullable Thing about, @WireDefault("0") int negated);

    @NetMulticast(reliable = false)
    abstract void glint(int call, Kind kind);

    void aNewCall_Implementation() {}

    void herald_Implementation(int call, Loot prize, @Nullable Thing about, int negated) {
      assertThat(List.of(prize.kind, prize.count, negated))
          .containsExactly(Kind.at(call), call, -call);
      announce_Implementation(call, about);
    }

    void glint_Implementation(int call, Kind kind) {
      assertThat(kind).isEqualTo(Kind.at(call));
      sparkle_Implementation(call);
    }

    @Override
    void checkOwnMembers(Witness witness) {
      Mark expected = new Mark(revision, Integer.toString(revision));
      witness.expect(
          this,
          List.of(added, heat, mark, grade.kind),
          List.of(revision, heatAt(revision), expected, Kind.at(revision)));
      witness.expect(this, trail.stream().map(Mark::number).toList(), trailAt(revision));
      witness.expect(
          this,
          components(Gear.class).stream().map(Gear::getMark).toList(),
          Collections.nCopies(gears, mark));
      witness.onSecrets(loot == null ? null : loot.secret, plan);
      components(Charm.class).forEach(charm -> witness.onSecrets(charm.secret));
    }

    @Override
    void checkOwnMembersAgainst(Thing real, boolean isTeammate) {
      assertThat(loot == null ? null : loot.secret).isEqualTo(ownerSecret);
      assertThat(plan).isEqualTo(isTeammate ? real.teamSecret : null);
      assertThat(components(Badge.class)).hasSize(1);
      assertThat(components(Charm.class))
          .hasSize(
              world().service(Witness.class).build.hasMod()
                  ? real.components(Charm.class).size()
                  : 0)
          .allMatch(charm -> Arrays.equals(charm.secret, real.modSecret()));
    }
  }

  static float heatAt(int revision) {
    return revision * 7.25f % 200;
  }

  static List<Integer> trailAt(int revision) {
    return IntStream.rangeClosed(Math.max(1, revision - 2), revision).boxed().toList();
  }

  @NetClass
  abstract static class Comet extends NewThing {}

  @NetClass
  @WireName("charms.Relic")
  abstract static class Relic extends NewThing {}

  @NetClass
  static class Charm extends ActorComponent {
    @Replicated byte[] secret;
  }

  @NetClass
  static class Badge extends ActorComponent {
    @Replicated int number = 1;
  }

  @NetClass
  @WireName("game.Gear")
  abstract static class Gear extends ActorComponent {
    @Replicated
    abstract Mark getMark();

    abstract void setMark(Mark mark);
  }

  @NetClass
  @WireName("game.Pilot")
  abstract static class NewPilot extends Cast.Pilot {
    @Override
    void sendReport(int call) {
      file(call, Cast.loadOf(call), "filed");
    }

    @Server(reliable = true, withValidation = false)
    abstract void file(int call, byte[] load, @WireDefault("filed") String stamp);

    void file_Implementation(int call, byte[] load, String stamp) {
      assertThat(stamp).isEqualTo("filed");
      report_Implementation(call, load);
    }
  }
}
