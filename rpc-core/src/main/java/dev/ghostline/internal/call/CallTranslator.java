package dev.ghostline.internal.call;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bridge.CallMapping;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.MisfitException;
import dev.ghostline.internal.bridge.ValueSink;
import dev.ghostline.internal.bridge.ValueSource;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.RpcMethod;
import org.jspecify.annotations.Nullable;

/** Rewrites a server's calls and results for clients of other builds, and theirs for the server. */
final class CallTranslator {
  /** Room for the time of a call, which the limits on its arguments leave out. */
  private static final int TIME_BYTES = 10;

  private final Router router;
  private final BodyPool bodies;
  private final ValueSource source = new ValueSource();
  private final ValueSink sink = new ValueSink();

  /** What was last converted. Its values are all read before any hook runs, so one is enough. */
  private final BitWriter converted = new BitWriter();

  CallTranslator(Router router, BodyPool bodies) {
    this.router = router;
    this.bodies = bodies;
  }

  /** Null unless the peer is a client of another build. */
  static @Nullable PeerBuild otherBuildOf(@Nullable Peer peer) {
    PeerBuild build = peer == null ? null : peer.build();
    return build == null || build.isOwn() ? null : build;
  }

  /** Null if the peer needs no translation, or lacks the call. */
  static @Nullable CallMapping mappingOf(@Nullable Peer peer, Part part, RpcMethod method) {
    PeerBuild build = otherBuildOf(peer);
    return build == null ? null : build.mappingOf(part.type(), method);
  }

  /** Whether a peer's build can be sent a call. */
  static boolean canTake(Peer peer, Outgoing call) {
    CallMapping mapping = mappingOf(peer, requireNonNull(call.part()), call.method());
    return mapping == null ? otherBuildOf(peer) == null : mapping.older.reachesClients();
  }

  /** A call as a peer's build has it. All recipients of one build share the translation. */
  Outgoing toOlder(Peer peer, Outgoing call) {
    CallMapping mapping = mappingOf(peer, requireNonNull(call.part()), call.method());
    if (mapping == null || (mapping.hasSameBody && mapping.olderId == mapping.presentId)) {
      return call;
    }
    Outgoing older = call.translation(router.scene, mapping);
    if (older.mapping != mapping) {
      fill(older, call, mapping);
      older.mapping = mapping;
      older.shared = call.shared == null ? null : bodies.copyOf(older.body.bits, call.isReliable());
    }
    return older;
  }

  private void fill(Outgoing older, Outgoing call, CallMapping mapping) {
    RpcMethod method = call.method();
    Envelope envelope = call.envelope();
    older.address(
        call.part(),
        method,
        Message.tagOf(method, mapping.olderId),
        envelope.target,
        envelope.lane);
    BitWriter out = older.body.start(router.rules(false)).bits;
    older.writePrefix(call.request, mapping.older.hasContext(), call.micros);
    for (int i = 0; i < call.body.references.size(); i++) {
      older.body.references.add(call.body.references.get(i));
    }
    BitWriter in = call.body.bits;
    int start = call.prefix * Byte.SIZE;
    if (mapping.argumentsToOlder == null) {
      out.copy(in.array(), start, in.bitLength() - start);
    } else {
      mapping.argumentsToOlder.apply(
          source.overBits(in.array(), start, in.bitLength()),
          sink.intoBits(out, Integer.MAX_VALUE));
    }
  }

  /** Rewrites the result that a reply has from some bit on. */
  void resultToOlder(Conversion conversion, BitWriter reply, int startBit) {
    converted.clearAndShrink();
    conversion.apply(
        source.overBits(reply.array(), startBit, reply.bitLength()),
        sink.intoBits(converted, Integer.MAX_VALUE));
    reply.truncate(startBit);
    reply.append(converted);
  }

  /**
   * Makes a client's message hold its call as this build has it. The server's own checks all come
   * afterwards, on the result.
   *
   * @return false if this build does not allow one of the arguments
   */
  boolean toPresent(Peer peer, Message message, RpcMethod method, CallMapping mapping) {
    if (mapping.hasSameBody) {
      return true;
    }
    int bytesBefore = message.body.remaining() / Byte.SIZE;
    long micros =
        mapping.older.hasContext()
            ? message.body.readCounter()
            : Math.max(
                0, router.scene.serverMicros - peer.roundTripNanos() / 2 / Nanos.MICROSECOND);
    converted.clearAndShrink();
    if (method.hasContext()) {
      converted.writeVar(micros);
    }
    Terms terms = peer.terms();
    int mostBytes =
        TIME_BYTES + (method.isReliable() ? terms.receiveBytes() : terms.unreliableBytes());
    try {
      rewrite(mapping.argumentsToPresent, message.body, terms, mostBytes);
    } catch (MisfitException e) {
      return false;
    } catch (Throwable e) {
      throw Invocation.unreadable(method, e);
    }
    message.length += converted.byteLength() - bytesBefore;
    return true;
  }

  /** Makes a reader hold a client's result as this build has it. */
  void resultToPresent(Conversion conversion, BitReader reply, Terms terms) {
    converted.clearAndShrink();
    rewrite(conversion, reply, terms, terms.receiveBytes());
  }

  private void rewrite(
      @Nullable Conversion conversion, BitReader body, Terms terms, int mostBytes) {
    if (conversion == null) {
      while (body.remaining() >= Byte.SIZE) {
        converted.write(body.read(Byte.SIZE), Byte.SIZE);
      }
    } else {
      conversion.apply(
          source.fromClient(body, terms.collectionElements(), terms.nesting()),
          sink.intoBits(converted, mostBytes));
      source.checkFinished();
    }
    body.wrap(converted.array(), 0, converted.byteLength());
  }
}
