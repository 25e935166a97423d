package dev.ghostline.internal.server;

import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.state.send.Sink;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import org.jspecify.annotations.Nullable;

/** Carries a viewer's stream over its connection's link. */
final class LinkSink implements Sink {
  /** For the headers of a state section, an entry and a set of rows. */
  private static final int SECTION_OVERHEAD_BYTES = 64;

  private final ServerConnection connection;
  private final Backlogs backlogs;
  private final Link link;
  private final ReliableLanes lanes;

  LinkSink(ServerConnection connection, Backlogs backlogs) {
    this.connection = connection;
    this.backlogs = backlogs;
    link = connection.link;
    lanes = link.lanes();
  }

  @Override
  public void write(Envelope envelope, byte[] body, int length, @Nullable PooledBody shared) {
    lanes.write(envelope, body, length, shared);
  }

  @Override
  public void writeUnreliable(Envelope envelope, byte[] body, int length) {
    link.unreliable().add(envelope, written(), body, length);
  }

  @Override
  public void drop(Envelope envelope) {
    lanes.drop(envelope);
  }

  @Override
  public void addBacklog(long bytes) {
    lanes.addBacklog(bytes);
  }

  @Override
  public void beginBatch() {
    lanes.beginBatch();
  }

  @Override
  public void endBatch() {
    lanes.endBatch();
  }

  @Override
  public long written() {
    return lanes.main().written();
  }

  @Override
  public long sent() {
    return lanes.main().sent();
  }

  @Override
  public long acknowledged() {
    return lanes.main().acknowledged();
  }

  @Override
  public boolean isDrained() {
    return lanes.main().unsent() == 0 && !lanes.mainHasChunk();
  }

  @Override
  public int mostMessageBytes() {
    return connection.terms().sendBytes();
  }

  @Override
  public int mostUpdateBits() {
    int payloadBytes = connection.terms().datagramBytes() - Limits.DATAGRAM_OVERHEAD;
    return (payloadBytes - SECTION_OVERHEAD_BYTES) * Byte.SIZE;
  }

  @Override
  public boolean hasBacklogToSpare() {
    return backlogs.hasSpare(connection);
  }

  @Override
  public boolean isOpen() {
    return connection.isOpen();
  }

  @Override
  public boolean isDiscarded() {
    return link.isDiscarded();
  }

  @Override
  public void close(DisconnectReason reason) {
    connection.close(reason);
  }
}
