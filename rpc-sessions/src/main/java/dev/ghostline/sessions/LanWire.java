package dev.ghostline.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.AcceptedBuilds;
import dev.ghostline.net.ServerIdentity;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The datagrams of a LAN search. Numbers are big-endian; text and bytes follow a 16-bit length.
 *
 * <pre>
 * query  "GLQ1" nonce:64 schema:64 after:text, then zeros up to 1,200 bytes
 * reply  "GLR1" nonce:64 schema:64 flags:8 id:text key:bytes ip:bytes port:16 players:16 slots:16
 *        matchType:text count:8 (name:text value:text)* [hashes (hashes)*]
 * hashes count:8 hash:64*
 * </pre>
 *
 * A reply holds the host's first session whose id is after the query's. The padding makes every
 * query larger than any reply, so a forged sender gains nothing. The first hashes are the older
 * build that was asked for, if any. The others are the versions of each required mod, as far as
 * they fit; the server has the last word on the rest.
 */
final class LanWire {
  static final int QUERY_BYTES = 1200;

  private static final int QUERY = 0x474C5131;
  private static final int REPLY = 0x474C5231;
  private static final int STARTED = 1;
  private static final int JOIN_IN_PROGRESS = 2;
  private static final int MORE = 4;

  record Query(long nonce, long schemaHash, String after) {}

  /** {@code more} says that the host has sessions after this one. */
  record Reply(long nonce, Session session, boolean more) {}

  private LanWire() {}

  static byte[] write(Query query) {
    ByteBuffer out = ByteBuffer.allocate(QUERY_BYTES);
    out.putInt(QUERY).putLong(query.nonce()).putLong(query.schemaHash());
    putText(out, query.after());
    return out.array();
  }

  static @Nullable Query readQuery(ByteBuffer in) {
    try {
      return in.remaining() == QUERY_BYTES && in.getInt() == QUERY
          ? new Query(in.getLong(), in.getLong(), text(in))
          : null;
    } catch (BufferUnderflowException junk) {
      return null;
    }
  }

  static byte[] write(Reply reply) {
    Session session = reply.session();
    SessionSettings settings = session.settings();
    ByteBuffer out = ByteBuffer.allocate(QUERY_BYTES);
    out.putInt(REPLY).putLong(reply.nonce()).putLong(session.schemaHash());
    out.put(
        (byte)
            ((session.started() ? STARTED : 0)
                | (settings.joinInProgress() ? JOIN_IN_PROGRESS : 0)
                | (reply.more() ? MORE : 0)));
    putText(out, session.id());
    putBytes(out, session.key().bytes());
    putBytes(out, session.address().getAddress().getAddress());
    out.putChar((char) session.address().getPort())
        .putChar((char) session.players())
        .putChar((char) settings.slots());
    putText(out, settings.matchType());
    out.put((byte) settings.attributes().size());
    settings
        .attributes()
        .forEach(
            (name, value) -> {
              putText(out, name);
              putText(out, value);
            });
    AcceptedBuilds accepted = session.accepted();
    if (!accepted.equals(AcceptedBuilds.NONE)) {
      putHashes(out, accepted.olderHashes());
      for (Set<Long> versions : accepted.requiredMods()) {
        if (out.remaining() > Long.BYTES * versions.size() && versions.size() <= Byte.MAX_VALUE) {
          putHashes(out, versions);
        }
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  /** A session as one searcher hears of it. All of its older builds would not fit a datagram. */
  static Session forBuild(Session session, long schemaHash) {
    Set<Long> older = schemaHash == session.schemaHash() ? Set.of() : Set.of(schemaHash);
    return copy(session, null, new AcceptedBuilds(older, session.accepted().requiredMods()));
  }

  private static void putHashes(ByteBuffer out, Set<Long> hashes) {
    out.put((byte) hashes.size());
    hashes.forEach(out::putLong);
  }

  private static AcceptedBuilds acceptedBuilds(ByteBuffer in) {
    Set<Long> older = in.hasRemaining() ? hashes(in) : Set.of();
    List<Set<Long>> mods = new ArrayList<>();
    while (in.hasRemaining()) {
      mods.add(hashes(in));
    }
    return new AcceptedBuilds(older, mods);
  }

  private static Set<Long> hashes(ByteBuffer in) {
    Set<Long> hashes = new HashSet<>();
    for (int left = in.get(); left > 0; left--) {
      hashes.add(in.getLong());
    }
    return hashes;
  }

  /** A server that is bound to every address is reached at the one that its reply came from. */
  static @Nullable Reply readReply(ByteBuffer in, InetAddress sender) {
    try {
      if (in.getInt() != REPLY) {
        return null;
      }
      long nonce = in.getLong();
      long schemaHash = in.getLong();
      int flags = in.get();
      String id = text(in);
      ServerIdentity key = ServerIdentity.of(bytes(in));
      InetAddress ip = InetAddress.getByAddress(bytes(in));
      InetSocketAddress address =
          new InetSocketAddress(ip.isAnyLocalAddress() ? sender : ip, in.getChar());
      int players = in.getChar();
      int slots = in.getChar();
      String matchType = text(in);
      Map<String, String> attributes = new HashMap<>();
      for (int left = in.get(); left > 0; left--) {
        attributes.put(text(in), text(in));
      }
      SessionSettings settings =
          new SessionSettings(matchType, slots, attributes, (flags & JOIN_IN_PROGRESS) != 0);
      Session session =
          new Session(
              id,
              settings,
              schemaHash,
              key,
              address,
              players,
              (flags & STARTED) != 0,
              null,
              acceptedBuilds(in),
              /* code= */ null);
      return new Reply(nonce, session, (flags & MORE) != 0);
    } catch (BufferUnderflowException | IllegalArgumentException | UnknownHostException junk) {
      return null;
    }
  }

  static Session withPing(Session session, Duration ping) {
    return copy(session, ping, session.accepted());
  }

  private static Session copy(Session session, @Nullable Duration ping, AcceptedBuilds accepted) {
    return new Session(
        session.id(),
        session.settings(),
        session.schemaHash(),
        session.key(),
        session.address(),
        session.players(),
        session.started(),
        ping,
        accepted,
        /* code= */ null);
  }

  private static void putText(ByteBuffer out, String text) {
    putBytes(out, text.getBytes(UTF_8));
  }

  private static void putBytes(ByteBuffer out, byte[] bytes) {
    out.putChar((char) bytes.length).put(bytes);
  }

  private static String text(ByteBuffer in) {
    return new String(bytes(in), UTF_8);
  }

  private static byte[] bytes(ByteBuffer in) {
    int length = in.getChar();
    if (length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
