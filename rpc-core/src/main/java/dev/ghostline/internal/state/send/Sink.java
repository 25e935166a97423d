package dev.ghostline.internal.state.send;

import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.net.DisconnectReason;
import org.jspecify.annotations.Nullable;

/**
 * Where one viewer's stream goes. It takes messages, whose offsets count the bytes of its ordered
 * main lane. In turn it gives its {@link ViewerSender} a budget, asks for packets of updates, and
 * says which arrived.
 */
public interface Sink {
  /** Queues a reliable message. {@code shared} is the same body, if other viewers get it too. */
  void write(Envelope envelope, byte[] body, int length, @Nullable PooledBody shared);

  void writeUnreliable(Envelope envelope, byte[] body, int length);

  /** Counts a message that will never be written, if it is a call. */
  void drop(Envelope envelope);

  /** Counts reliable bytes that are queued for it; a negative amount takes them back. */
  void addBacklog(long bytes);

  /** The viewer handles the main lane's messages between these two only once it has them all. */
  void beginBatch();

  void endBatch();

  /** Where the next message will start. */
  long written();

  /** Everything below this offset has left at least once. */
  long sent();

  long acknowledged();

  /** Whether nothing of the main lane waits to leave, or to leave again. */
  boolean isDrained();

  int mostMessageBytes();

  /** The largest update that a packet is sure to have room for. */
  int mostUpdateBits();

  /** Whether the backlog is so far below its limits that more may be queued at will. */
  boolean hasBacklogToSpare();

  boolean isOpen();

  /** Whether it has closed, and will deliver nothing that is queued either. */
  boolean isDiscarded();

  void close(DisconnectReason reason);
}
