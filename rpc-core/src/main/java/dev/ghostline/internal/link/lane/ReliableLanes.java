package dev.ghostline.internal.link.lane;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.net.DropCause;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ordered lanes of one connection in both directions, and the flow control that they share. */
public final class ReliableLanes {
  /** What a server may send before the client has announced its window. */
  private static final int INITIAL_CREDIT = 8 * 1024;

  /** Twice the largest message that any limits allow. */
  private static final int MOST_BATCH_BYTES = 128 << 20;

  private final TotalBacklog total;
  private final DropListener drops;
  private final Envelope ownEnvelope = new Envelope();
  private final @Nullable SendLane[] sending = new SendLane[Wire.LANES];
  private final @Nullable ReceiveLane[] receiving = new ReceiveLane[Wire.LANES];
  private int lanesInUse = 1;
  private int nextExtraLane;
  private long batchStart;
  private long backlog;
  private boolean discarded;

  /** Where each lane ended at {@link #mark}. */
  private long @Nullable [] marks;

  private boolean lostMarkedData;

  /**
   * Bytes that the peer lets us send, over all lanes and all time, and how many of them are spent.
   */
  private long credit = INITIAL_CREDIT;

  private long creditSpent;
  private int largestSentBytes;

  /** The extra lane, counted from 0, that gets credit first. */
  private int nextToAdmit;

  /** The credit that other extra lanes have taken while the first in turn waited for enough. */
  private long overtakingBytes;

  private int window = INITIAL_CREDIT;
  private long announcedCredit = INITIAL_CREDIT;

  public ReliableLanes(TotalBacklog total, DropListener drops) {
    this.total = total;
    this.drops = drops;
  }

  /** Lane 0, which keeps calls in order with spawns, transfers and despawns. */
  public SendLane main() {
    return sending(0);
  }

  public @Nullable ReceiveLane receiving(int lane) {
    return receiving[lane];
  }

  /** One more than the highest lane used so far in either direction. */
  public int lanesInUse() {
    return lanesInUse;
  }

  /** The bytes that wait for this peer, shared ones included. */
  public long backlog() {
    return backlog;
  }

  /** Lets the peer have this much waiting here: at least twice its largest message. */
  public void openWindow(int bytes) {
    window = Math.max(window, bytes);
  }

  /** Queues one of the engine's own messages on lane 0. */
  public void write(int tag, long target, BitWriter body) {
    write(ownEnvelope.set(0, tag, target, null), body.array(), body.byteLength(), null);
  }

  /** Queues a message. If its body is shared, that is held in place of a copy. */
  public void write(Envelope envelope, byte[] body, int length, @Nullable PooledBody shared) {
    if (discarded) {
      drop(envelope);
      return;
    }
    SendLane lane = sending(envelope.lane);
    long start = lane.written();
    lane.write(envelope, body, length, shared);
    int size = (int) (lane.written() - start);
    largestSentBytes = Math.max(largestSentBytes, size);
    backlog += size;
    total.laneBytes += shared == null ? size : size - length;
  }

  /** Starts messages on lane 0 that the peer is to handle only once it has them all. */
  public void beginBatch() {
    write(ownEnvelope.set(0, Message.BATCH, 0, null), new byte[Integer.BYTES], Integer.BYTES, null);
    batchStart = main().written();
  }

  /** Nothing may have been sent since {@link #beginBatch}. */
  public void endBatch() {
    if (!discarded) {
      BitWriter length = new BitWriter(Integer.BYTES);
      length.write(Math.min(Integer.MAX_VALUE, main().written() - batchStart), Integer.SIZE);
      main().overwrite(batchStart - Integer.BYTES, length.toByteArray());
    }
  }

  /** Whether all of the batch has arrived that the next message of lane 0 announces. */
  public boolean hasBatch(Message announcement) {
    long bytes = announcement.body.read(Integer.SIZE);
    MalformedException.checkSize("a batch of changes", bytes, MOST_BATCH_BYTES);
    // Else flow control could keep its end from ever being sent. Credit is announced in eighths.
    openWindow((int) (bytes + bytes / 2) + INITIAL_CREDIT);
    return requireNonNull(receiving[0]).arrivedBehindMessage() >= bytes;
  }

  /** Whether every byte of lane 0 that has arrived has been handled. */
  public boolean isMainHandled() {
    ReceiveLane main = receiving[0];
    return main == null || main.highest() == main.consumed();
  }

  /** Counts a message that will never be sent, if it is a call. */
  public void drop(Envelope envelope) {
    if (envelope.call != null) {
      drops.onDropped(envelope.call, DropCause.UNDELIVERED);
    }
  }

  /** Counts data that is queued above the lanes; a negative amount takes it back. */
  public void addBacklog(long bytes) {
    if (!discarded) {
      backlog += bytes;
    }
  }

  /** Notes what has been written so far, for {@link #isMarkAcknowledged}. */
  public void mark() {
    marks = new long[Wire.LANES];
    for (int i = 0; i < lanesInUse; i++) {
      SendLane lane = sending[i];
      marks[i] = lane == null ? 0 : lane.written();
    }
  }

  /** Whether everything up to the mark has arrived; without a mark, everything. */
  public boolean isMarkAcknowledged() {
    if (discarded) {
      return !lostMarkedData;
    }
    if (marks == null) {
      return backlog == 0;
    }
    for (int i = 0; i < lanesInUse; i++) {
      SendLane lane = sending[i];
      if (lane != null && lane.acknowledged() < marks[i]) {
        return false;
      }
    }
    return true;
  }

  /** Spends credit on what has been written: lane 0 first, and the others leave it a reserve. */
  public void admit() {
    creditSpent += main().admit(credit - creditSpent);
    if (!main().isBlocked()) {
      admitExtra();
    }
  }

  /**
   * The extra lanes take turns. While the one in turn waits for enough credit, the others may pass
   * it by the size of the largest message: a small call is not held up, and a large one cannot
   * starve.
   */
  private void admitExtra() {
    int extras = lanesInUse - 1;
    int first = nextToAdmit;
    boolean overtaking = false;
    for (int turn = 0; turn < extras; turn++) {
      int index = (first + turn) % extras;
      SendLane extra = sending[1 + index];
      if (extra == null || !extra.isBlocked()) {
        continue;
      }
      long freeBytes = credit - creditSpent - largestSentBytes / 4;
      long takenBytes =
          extra.admit(
              overtaking ? Math.min(freeBytes, largestSentBytes - overtakingBytes) : freeBytes);
      creditSpent += takenBytes;
      if (overtaking) {
        overtakingBytes += takenBytes;
      } else if (takenBytes > 0) {
        nextToAdmit = index + 1;
        overtakingBytes = 0;
      } else {
        overtaking = true;
      }
    }
  }

  public boolean mainHasChunk() {
    return main().hasChunk();
  }

  public boolean extraHasChunk() {
    for (int lane = 1; lane < lanesInUse; lane++) {
      SendLane extra = sending[lane];
      if (extra != null && extra.hasChunk()) {
        return true;
      }
    }
    return false;
  }

  /** Writes chunks of lane 0, and returns the end of the last one, or -1. */
  public long writeMain(BitWriter out, int limitBits, SentPacket record) {
    return main().writeChunks(out, limitBits, record);
  }

  /** Writes chunks of the extra lanes, which take turns to go first. */
  public void writeExtra(BitWriter out, int limitBits, SentPacket record) {
    int extras = lanesInUse - 1;
    int first = nextExtraLane;
    for (int turn = 0; turn < extras; turn++) {
      int index = (first + turn) % extras;
      SendLane extra = sending[1 + index];
      if (extra != null && extra.writeChunks(out, limitBits, record) >= 0) {
        nextExtraLane = index + 1;
      }
    }
  }

  public void onFate(SentPacket packet, boolean arrived) {
    if (discarded) {
      return;
    }
    for (int i = 0; i < packet.chunks.size(); i += 3) {
      SendLane lane = sending((int) packet.chunks.getLong(i));
      long start = packet.chunks.getLong(i + 1);
      long end = packet.chunks.getLong(i + 2);
      if (arrived) {
        long acknowledged = lane.acknowledged();
        long ownBytes = lane.ownBytes();
        lane.onArrived(start, end);
        backlog -= lane.acknowledged() - acknowledged;
        total.laneBytes -= ownBytes - lane.ownBytes();
      } else {
        lane.onLost(start, end);
      }
    }
    if (!arrived && packet.credit == announcedCredit) {
      announcedCredit = Long.MIN_VALUE / 2;
    }
  }

  public void readChunk(BitReader in, IncomingPacket packet) {
    int number = in.readInt(Wire.LANE_BITS);
    long offset = in.readCounter();
    int length = in.readInt(Wire.CHUNK_LENGTH_BITS);
    in.alignToByte();
    int from = in.index();
    in.skip(length * 8);
    ReceiveLane lane = receiving[number];
    if (lane == null) {
      lane = new ReceiveLane(number);
      receiving[number] = lane;
      lanesInUse = Math.max(lanesInUse, number + 1);
    }
    long held = Math.max(0, offset + length - lane.highest());
    for (int i = 0; i < lanesInUse; i++) {
      ReceiveLane other = receiving[i];
      held += other == null ? 0 : other.highest() - other.consumed();
    }
    MalformedException.check(held <= window, "it sent more than flow control allows");
    packet.spoiled |= !lane.put(offset, in.array(), from, length);
    if (number == 0) {
      packet.mainEnd = offset + length;
    }
  }

  public void onCredit(long bytes) {
    credit = Math.max(credit, bytes);
  }

  /** Whether the peer should hear that it may send more. */
  public boolean owesCredit() {
    return currentCredit() - announcedCredit >= window / 8;
  }

  public long announceCredit() {
    announcedCredit = currentCredit();
    return announcedCredit;
  }

  private long currentCredit() {
    long bytes = window;
    for (int i = 0; i < lanesInUse; i++) {
      ReceiveLane lane = receiving[i];
      bytes += lane == null ? 0 : lane.consumed();
    }
    return bytes;
  }

  public void shrink() {
    for (int i = 0; i < lanesInUse; i++) {
      SendLane out = sending[i];
      ReceiveLane in = receiving[i];
      if (out != null) {
        out.shrink();
      }
      if (in != null) {
        in.shrink();
      }
    }
  }

  public boolean isDiscarded() {
    return discarded;
  }

  /** Frees all that is queued, and counts the calls among it. Nothing is sent afterwards. */
  public void discard() {
    if (discarded) {
      return;
    }
    lostMarkedData = !isMarkAcknowledged();
    discarded = true;
    backlog = 0;
    for (SendLane lane : sending) {
      if (lane != null) {
        total.laneBytes -= lane.ownBytes();
        lane.discard(drops);
      }
    }
    Arrays.fill(sending, null);
  }

  /** Frees what has arrived and was not handled. No chunk may be read afterwards. */
  public void discardReceived() {
    Arrays.fill(receiving, null);
  }

  private SendLane sending(int number) {
    SendLane lane = sending[number];
    if (lane == null) {
      lane = new SendLane(number);
      sending[number] = lane;
      lanesInUse = Math.max(lanesInUse, number + 1);
    }
    return lane;
  }
}
