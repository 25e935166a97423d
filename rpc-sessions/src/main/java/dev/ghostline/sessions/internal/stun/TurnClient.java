package dev.ghostline.sessions.internal.stun;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.stun.Channels.Channel;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Holds one allocation on a TURN server, and makes a new one when that is lost. Its peers are other
 * allocations on the same server, so the one permission that it needs is for its own relayed host.
 * One thread at a time.
 */
public final class TurnClient {
  private static final Log LOG = Log.of(TurnClient.class);

  /** A permission lasts five minutes, so an answer may go unread for four. */
  private static final long RENEWAL_NS = 60 * Nanos.SECOND;

  private static final long PAUSE_AFTER_REFUSAL_NS = 5 * Nanos.SECOND;

  /** coturn frees an allocation a second after its release, and another release restarts that. */
  private static final long PAUSE_AFTER_RELEASE_NS = 1500 * Nanos.MILLISECOND;

  /** Each of a few requests at once may be told of the same new nonce; more is a refusal. */
  private static final int MOST_CHALLENGES = 8;

  /** RFC 8489, sections 14.9 and 14.10. */
  private static final int MOST_TEXT_BYTES = 763;

  private static final int UNAUTHENTICATED = 401;
  private static final int ALLOCATION_MISMATCH = 437;
  private static final int STALE_NONCE = 438;
  private static final int QUOTA_REACHED = 486;
  private static final int UDP = 17 << 24;
  public static final int CHANNEL_HEADER_BYTES = 4;

  private enum State {
    ALLOCATING,
    ALLOCATED,
    /** An earlier process on this port has left its allocation behind, and it is in the way. */
    RELEASING
  }

  /** A datagram that came through the relay. It is used again for the next. */
  public static final class Relayed {
    public final byte[] data = new byte[Transport.MAX_DATAGRAM];
    public int length;
    private @Nullable InetSocketAddress peer;

    public InetSocketAddress peer() {
      return requireNonNull(peer);
    }

    private boolean fill(byte[] source, int from, int count, InetSocketAddress sender) {
      System.arraycopy(source, from, data, 0, count);
      length = count;
      peer = sender;
      return true;
    }
  }

  private final Transport socket;
  private final Random random;

  /** Allocate or Refresh, by the state. A Refresh is also the keepalive of the routers' mapping. */
  private final Request allocation;

  private final Request permission;
  private final Channels channels;
  private final byte[] outgoing = new byte[Transport.MAX_DATAGRAM];

  /** An allocation keeps the credentials that it was made with. */
  private TurnAccount account;

  private TurnAccount newest;
  private State state = State.ALLOCATING;
  private String realm = "";
  private byte @Nullable [] nonce;
  private int challenges;
  private @Nullable InetSocketAddress relayed;
  private @Nullable InetSocketAddress mapped;
  private int refusal;

  public TurnClient(Transport socket, TurnAccount account, Random random) {
    this.socket = socket;
    this.account = account;
    this.random = random;
    newest = account;
    allocation = new Request(random);
    permission = new Request(random);
    channels = new Channels(random);
  }

  public InetSocketAddress server() {
    return account.server();
  }

  /** Where peers reach this end, or null while there is no allocation. */
  public @Nullable InetSocketAddress relayed() {
    return relayed;
  }

  /** The socket's address as the server saw it at the last allocation, or null before the first. */
  public @Nullable InetSocketAddress mapped() {
    return mapped;
  }

  /** Why there is no allocation, as a clause. */
  public String trouble() {
    return "the relay at "
        + PeerText.address(server())
        + switch (refusal) {
          case 0 -> " does not answer";
          case UNAUTHENTICATED ->
              " refuses the lobby service's credentials; compare their secrets and clocks";
          case QUOTA_REACHED -> " has reached a quota";
          case ALLOCATION_MISMATCH ->
              " still holds this port for an earlier game; use another port, or wait ten minutes";
          default -> " refuses with error " + refusal;
        };
  }

  /** Takes credentials for the next allocation. */
  public void setAccount(TurnAccount fresh) {
    newest = fresh;
  }

  /** Asks soon whether the allocation still stands, since a router may have changed the mapping. */
  public void verify() {
    if (state == State.ALLOCATED || allocation.isUnderWay()) {
      allocation.hurry();
    }
  }

  public void tick(long nowNs) {
    // A relay that has moved is left once it is silent. Until then, players may be on it.
    if (state != State.ALLOCATING && allocation.isIgnored() && !server().equals(newest.server())) {
      enter(State.ALLOCATING, nowNs);
    }
    if (state == State.ALLOCATING && !account.equals(newest)) {
      account = newest;
      allocation.repeatAt(nowNs);
    }
    if (allocation.takeTurn(nowNs)) {
      sendSigned(
          switch (state) {
            case ALLOCATING -> begin(Stun.ALLOCATE, allocation).put(Stun.REQUESTED_TRANSPORT, UDP);
            case ALLOCATED -> begin(Stun.REFRESH, allocation);
            case RELEASING -> begin(Stun.REFRESH, allocation).put(Stun.LIFETIME, 0);
          });
    }
    if (relayed != null && permission.takeTurn(nowNs)) {
      sendSigned(begin(Stun.CREATE_PERMISSION, permission).put(Stun.XOR_PEER_ADDRESS, relayed));
    }
    for (int i = 0; i < channels.all.size(); i++) {
      Channel channel = channels.all.get(i);
      if (!channel.isIdle(nowNs) && channel.binding.takeTurn(nowNs)) {
        sendSigned(
            begin(Stun.CHANNEL_BIND, channel.binding)
                .put(Stun.CHANNEL_NUMBER, channel.number << 16)
                .put(Stun.XOR_PEER_ADDRESS, channel.peer));
      }
    }
  }

  /** Sends through the relay, to another of its allocations. Anything else is a lost datagram. */
  public void send(byte[] data, int length, InetSocketAddress peer, long nowNs) {
    if (!reaches(peer) || length > outgoing.length - CHANNEL_HEADER_BYTES) {
      return;
    }
    Channel channel = channels.use(peer, nowNs);
    if (channel != null && channel.isBound) {
      Stun.putInt16(outgoing, 0, channel.number);
      Stun.putInt16(outgoing, 2, length);
      System.arraycopy(data, 0, outgoing, CHANNEL_HEADER_BYTES, length);
      socket.send(outgoing, CHANNEL_HEADER_BYTES + length, server());
    } else {
      sendWithoutChannel(data, length, peer);
    }
  }

  /** The same for a peer that may not exist. Channels are few, and each is held for minutes. */
  public void sendWithoutChannel(byte[] data, int length, InetSocketAddress peer) {
    if (reaches(peer)) {
      sendRaw(
          new StunWriter(Stun.SEND, Stun.INDICATION, newTransaction())
              .put(Stun.XOR_PEER_ADDRESS, peer)
              .put(Stun.DATA_VALUE, Arrays.copyOf(data, length))
              .toBytes());
    }
  }

  private boolean reaches(InetSocketAddress peer) {
    return relayed != null && relayed.getAddress().equals(peer.getAddress());
  }

  /** Takes a datagram from the server, and returns whether it put a peer's into {@code into}. */
  public boolean onDatagram(byte[] data, int length, long nowNs, Relayed into) {
    Channel channel = length < CHANNEL_HEADER_BYTES ? null : channels.byNumber(Stun.int16(data, 0));
    if (channel != null) {
      int count = Stun.int16(data, 2);
      return count <= length - CHANNEL_HEADER_BYTES
          && into.fill(data, CHANNEL_HEADER_BYTES, count, channel.peer);
    }
    StunMessage message = StunMessage.parse(data, length);
    if (message == null) {
      return false;
    }
    if (message.is(Stun.DATA, Stun.INDICATION)) {
      InetSocketAddress peer = message.address(Stun.XOR_PEER_ADDRESS);
      byte[] payload = message.value(Stun.DATA_VALUE);
      return peer != null && payload != null && into.fill(payload, 0, payload.length, peer);
    }
    onResponse(message, nowNs);
    return false;
  }

  /** Gives the allocation back. If that is lost, it ends by itself within ten minutes. */
  public void release() {
    if (state == State.ALLOCATED) {
      sendSigned(
          new StunWriter(Stun.REFRESH, Stun.REQUEST, newTransaction()).put(Stun.LIFETIME, 0));
    }
  }

  private void onResponse(StunMessage response, long nowNs) {
    Request request = allocation.isAnsweredBy(response) ? allocation : null;
    if (permission.isAnsweredBy(response)) {
      request = permission;
    }
    Channel answered = null;
    for (Channel channel : channels.all) {
      if (channel.binding.isAnsweredBy(response)) {
        answered = channel;
        request = channel.binding;
      }
    }
    if (request == null) {
      return;
    }
    if (response.messageClass() == Stun.ERROR) {
      // Many errors cannot be signed. Their random transaction shows that they saw the request.
      onError(request, response, nowNs);
    } else if (response.messageClass() == Stun.SUCCESS && response.isSignedWith(key())) {
      challenges = 0;
      request.repeatAt(nowNs + RENEWAL_NS);
      if (answered != null) {
        answered.isBound = true;
      } else if (request == allocation) {
        onAllocationSuccess(response, nowNs);
      }
    }
  }

  private void onAllocationSuccess(StunMessage response, long nowNs) {
    if (state == State.RELEASING) {
      enter(State.ALLOCATING, nowNs + PAUSE_AFTER_RELEASE_NS);
      return;
    }
    if (state == State.ALLOCATING) {
      relayed = response.address(Stun.XOR_RELAYED_ADDRESS);
      mapped = response.address(Stun.XOR_MAPPED_ADDRESS);
      state = relayed == null ? State.ALLOCATING : State.ALLOCATED;
      permission.repeatAt(nowNs);
      refusal = 0;
    }
    allocation.repeatAt(nowNs + StunClient.KEEPALIVE_NS);
  }

  private void onError(Request request, StunMessage response, long nowNs) {
    int code = response.errorCode();
    if ((code == UNAUTHENTICATED || code == STALE_NONCE) && takeChallenge(response)) {
      request.repeatAt(nowNs);
    } else if (code == ALLOCATION_MISMATCH) {
      boolean isInTheWay = state == State.ALLOCATING;
      enter(
          isInTheWay ? State.RELEASING : State.ALLOCATING,
          state == State.RELEASING ? nowNs + PAUSE_AFTER_RELEASE_NS : nowNs);
    } else if (request == allocation) {
      onRefusal(code, nowNs);
    } else {
      request.repeatAt(nowNs + PAUSE_AFTER_REFUSAL_NS);
      if (request == permission && refusal != code) {
        refusal = code;
        LOG.warn("The relay does not permit its own address as a peer: {}", trouble());
      }
    }
  }

  private void onRefusal(int code, long nowNs) {
    // An allocation that can no longer be refreshed, as with expired credentials, is replaced.
    boolean wasAllocated = state == State.ALLOCATED;
    int cause = state == State.RELEASING ? ALLOCATION_MISMATCH : code;
    enter(State.ALLOCATING, wasAllocated ? nowNs : nowNs + PAUSE_AFTER_REFUSAL_NS);
    if (!wasAllocated && refusal != cause) {
      refusal = cause;
      LOG.warn("Only direct paths work for now, since {}", trouble());
    }
  }

  /** Returns false if the server refuses the credentials, rather than asks for them. */
  private boolean takeChallenge(StunMessage challenge) {
    byte[] offered = challenge.value(Stun.NONCE);
    String offeredRealm = challenge.text(Stun.REALM);
    if (offered == null
        || offered.length > MOST_TEXT_BYTES
        || (offeredRealm != null && offeredRealm.length() > MOST_TEXT_BYTES)
        || ++challenges > MOST_CHALLENGES + channels.all.size()) {
      return false;
    }
    nonce = offered;
    realm = offeredRealm == null ? realm : offeredRealm;
    return true;
  }

  private void enter(State next, long startNs) {
    state = next;
    relayed = null;
    challenges = 0;
    channels.clear();
    permission.repeatAt(startNs);
    allocation.repeatAt(startNs);
  }

  private static StunWriter begin(int method, Request request) {
    return new StunWriter(method, Stun.REQUEST, request.transaction);
  }

  private byte[] newTransaction() {
    byte[] transaction = new byte[Stun.TRANSACTION_BYTES];
    random.nextBytes(transaction);
    return transaction;
  }

  private byte[] key() {
    return Stun.longTermKey(account.username(), realm, account.password());
  }

  /** The first request has no credentials, and its refusal brings the realm and a nonce. */
  private void sendSigned(StunWriter request) {
    sendRaw(
        nonce == null
            ? request.toBytes()
            : request
                .put(Stun.USERNAME, account.username())
                .put(Stun.REALM, realm)
                .put(Stun.NONCE, nonce)
                .signedWith(key()));
  }

  private void sendRaw(byte[] datagram) {
    if (datagram.length <= Transport.MAX_DATAGRAM) {
      socket.send(datagram, datagram.length, server());
    }
  }
}
