package dev.ghostline.simulation.mix;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The classes of the mixed game: every kind of property, under every kind of condition. */
final class Things {
  /** What one actor or component holds, by who may see it. Each number is 0 when it is blank. */
  record Values(long id, int open, int owners, int others, int teams, int team) {
    Values seenBy(boolean owner, boolean teammate) {
      return new Values(
          id, open, owner ? owners : 0, owner ? 0 : others, teammate ? teams : 0, team);
    }
  }

  interface Valued {
    Values values();
  }

  @NetClass
  abstract static class Thing extends Actor implements Valued {
    /** Names the states that differ only in what some clients may not see. */
    @Replicated int step;

    @Replicated float drift;
    @Replicated int team;
    @Replicated byte[] bulk = {};
    @Replicated @Nullable Thing friend;
    @Replicated final NetList<Integer> list = new NetList<>();
    @Replicated final NetMap<Integer, String> map = new NetMap<>();
    @Replicated final NetBytes bytes = new NetBytes(3_000);

    @Replicated(condition = Condition.OWNER_ONLY)
    int code;

    @Replicated(condition = Condition.OWNER_ONLY)
    final NetList<Integer> hand = new NetList<>();

    @Replicated(condition = Condition.SKIP_OWNER)
    String rumour = "";

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isTeammate")
    int health;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isTeammate")
    final NetBytes plans = new NetBytes(40);

    @Replicated(condition = Condition.AUTONOMOUS_ONLY)
    final NetSet<Thing> crew = new NetSet<>();

    /** The list, as its listeners tell it. */
    final List<Integer> heardList = new ArrayList<>();

    IntConsumer onPing = step -> {};
    Runnable onLook = () -> {};
    Runnable onEnd = () -> {};
    boolean tornOff;

    Thing() {
      addComponent(Gem.class);
      list.onAdd(heardList::add);
      list.onChange((index, previous, element) -> heardList.set(index, element));
      list.onRemove((index, element) -> heardList.remove(index));
    }

    boolean isTeammate(PlayerController player) {
      return isIn(team, player);
    }

    @NetMulticast(reliable = true)
    abstract void ping(int sentStep);

    void ping_Implementation(int sentStep) {
      onPing.accept(sentStep);
    }

    @NetMulticast(reliable = false)
    abstract void whisper();

    void whisper_Implementation() {
      onLook.run();
    }

    @Override
    protected void onTornOff() {
      tornOff = true;
    }

    @Override
    protected void endPlay(EndReason reason) {
      onEnd.run();
    }

    @Override
    public Values values() {
      return new Values(
          netId(),
          Objects.hash(
              drift, Arrays.hashCode(bulk), list, List.copyOf(map.keySet()), map, sum(bytes)),
          code + hand.hashCode() - 1,
          rumour.hashCode(),
          health + sum(plans),
          team);
    }
  }

  /** Fills the server's tables, so that actors which stray are given other places in them. */
  @NetClass
  static class Filler extends Actor {}

  /** Only pushed. */
  @NetClass
  abstract static class Gem extends ActorComponent implements Valued {
    @Replicated final NetList<String> marks = new NetList<>();

    @Replicated
    abstract int getShine();

    abstract void setShine(int shine);

    @Replicated(condition = Condition.OWNER_ONLY)
    abstract int getPrice();

    abstract void setPrice(int price);

    @Override
    public Values values() {
      return new Values(netId(), getShine() + marks.hashCode(), getPrice(), 0, 0, 0);
    }
  }

  /** Polled, and with a condition of its own. */
  @NetClass
  static class Gadget extends ActorComponent implements Valued {
    @Replicated long charge;
    @Replicated int team;

    @Replicated(condition = Condition.SKIP_OWNER)
    int noise;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isTeammate")
    String label = "";

    boolean isTeammate(PlayerController player) {
      return isIn(team, player);
    }

    @Override
    public Values values() {
      return new Values(netId(), Long.hashCode(charge), 0, noise, label.hashCode(), team);
    }
  }

  private Things() {}

  /** A team is a set of players, as bits. */
  static boolean isIn(int team, PlayerController player) {
    return (team >>> (player.netId() % 8) & 1) != 0;
  }

  private static int sum(NetBytes bytes) {
    int sum = 0;
    for (int i = 0; i < bytes.length(); i++) {
      sum = 31 * sum + bytes.get(i);
    }
    return sum;
  }
}
