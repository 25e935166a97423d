package dev.ghostline.examples.cards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.World;
import dev.ghostline.testing.SimulatedTransport;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CardsTest {
  /** All that one client was sent, as its game saw it and as the wire carried it. */
  private static final class Witness {
    final Set<Table> tables = new HashSet<>();
    final List<Seat> seats = new ArrayList<>();
    final Set<Card> cards = new HashSet<>();
    final List<byte[]> datagrams = new ArrayList<>();

    void watch(World world) {
      world.onSpawn(Table.class, tables::add);
      world.onConstruct(
          actor -> {
            if (actor instanceof Seat seat) {
              seats.add(seat);
              seat.hand.onAdd((index, card) -> cards.add(card));
              seat.hand.onChange((index, previous, card) -> cards.add(card));
            }
          });
    }

    /** What the datagrams hold at any bit offset, out of things known by 64 of their bits. */
    Set<Object> findOnTheWire(Long2ObjectOpenHashMap<Object> byBits) {
      Set<Object> found = new HashSet<>();
      for (byte[] datagram : datagrams) {
        long window = 0;
        for (int bit = 0; bit < datagram.length * 8; bit++) {
          window = (window >>> 1) | ((long) (datagram[bit / 8] >> (bit % 8)) << 63);
          if (byBits.containsKey(window)) {
            found.add(byBits.get(window));
          }
        }
      }
      return found;
    }
  }

  @Test
  void noClientEverReceivesAnothersCardOrAnotherTable() {
    try (Cards game = new Cards(NetServer.builder(CardRoom.SCHEMA).plaintext(), new Random(1))) {
      Map<SocketAddress, Witness> witnesses = new HashMap<>();
      for (int i = 0; i < Cards.TABLES * Table.SEATS; i++) {
        SimulatedTransport transport = game.network.open();
        Witness witness = new Witness();
        witness.watch(
            game.addBot(NetClient.builder(CardRoom.SCHEMA).plaintext(), transport).client.world());
        witnesses.put(transport.localAddress(), witness);
      }
      game.network.setTap(
          (from, to, datagram) ->
              !witnesses.containsKey(to) || witnesses.get(to).datagrams.add(datagram));
      Map<SocketAddress, List<Card>> dealt = new HashMap<>();
      Map<SocketAddress, String> tableOf = new HashMap<>();
      game.room.server.onJoin(player -> noteFullTable(game.room.server.world(), dealt, tableOf));

      game.play();

      Long2ObjectOpenHashMap<Object> byBits = new Long2ObjectOpenHashMap<>();
      dealt.values().stream()
          .flatMap(List::stream)
          .forEach(card -> byBits.put(card.id().getLeastSignificantBits(), card));
      tableOf
          .values()
          .forEach(
              name ->
                  byBits.put(
                      ByteBuffer.wrap(name.getBytes(StandardCharsets.UTF_8))
                          .order(ByteOrder.LITTLE_ENDIAN)
                          .getLong(1),
                      name));
      assertThat(byBits).hasSize(Cards.TABLES * (1 + Table.SEATS * Table.TRICKS));
      assertThat(game.room.ledger.winners()).hasSize(Cards.TABLES);
      witnesses.forEach(
          (address, witness) -> {
            assertThat(witness.cards).containsExactlyInAnyOrderElementsOf(dealt.get(address));
            assertThat(witness.tables)
                .extracting(table -> table.name)
                .containsExactly(tableOf.get(address));
            assertThat(witness.seats)
                .hasSize(Table.SEATS)
                .allMatch(seat -> witness.tables.contains(seat.table));
            Set<Object> own = new HashSet<>(dealt.get(address));
            own.add(tableOf.get(address));
            assertThat(witness.findOnTheWire(byBits)).isEqualTo(own);
          });
    }
  }

  private static void noteFullTable(
      World world, Map<SocketAddress, List<Card>> dealt, Map<SocketAddress, String> tableOf) {
    List<Seat> seats = world.actors(Seat.class);
    if (seats.size() % Table.SEATS == 0) {
      for (Seat seat : seats.subList(seats.size() - Table.SEATS, seats.size())) {
        dealt.put(seat.owningPlayer().remoteAddress(), List.copyOf(seat.hand));
        tableOf.put(seat.owningPlayer().remoteAddress(), seat.table.name);
      }
    }
  }
}
