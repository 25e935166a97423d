package dev.ghostline.archive.internal.replay.record;

import dev.ghostline.internal.client.ClientLoop;
import dev.ghostline.internal.client.ClientObserver;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.RpcMethod;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.Set;

/**
 * Takes down what a client is sent, and not what its game writes to its own copies. A frame has the
 * time of the newest packet, so a replay shows the line's losses but not its delays.
 */
public final class ClientTap extends Tap implements ClientObserver {
  private final ClientLoop client;
  private final Set<Part> recorded = new ObjectOpenHashSet<>();
  private final BitReader arguments = new BitReader();
  private long valuesMicros = -1;
  private long cutMicros;

  /** Whether this frame has a call or an end, which later values must not overtake. */
  private boolean hasHappenings;

  public ClientTap(ClientLoop client, Tape.Deck deck) {
    super(client.scene, deck);
    this.client = client;
  }

  @Override
  public void start() {
    writeLevel();
    scene.entities(Object.class).stream()
        .filter(client.receiver()::isSent)
        .forEach(this::onRestructured);
    client.setObserving(this, true);
  }

  @Override
  void detach() {
    client.setObserving(this, false);
  }

  @Override
  long frameMicros() {
    return scene.heardMicros;
  }

  @Override
  boolean takes(Part part) {
    if (!recorded.contains(part)) {
      return false;
    }
    beforeValuesOf(part.entity());
    return true;
  }

  private void beforeValuesOf(Entity entity) {
    if (hasHappenings) {
      cutEarly();
    }
    if (entity.updateMicros != valuesMicros) {
      valuesMicros = entity.updateMicros;
      tape.setValuesTime(valuesMicros);
    }
  }

  @Override
  public void onRestructured(Entity entity) {
    if (entity.root.instance instanceof Unrecorded || entity.root.isEnding()) {
      return;
    }
    beforeValuesOf(entity);
    for (Part part : entity.parts()) {
      if (part.id() != 0 && recorded.add(part)) {
        tape.addPart(part);
        client.receiver().show(part, tape);
      }
    }
    tape.setStanding(entity);
    if (entity.isController()) {
      tape.setFollowed(entity.id());
    }
  }

  @Override
  public void onPartRemoved(Part part) {
    if (recorded.remove(part)) {
      // Its actor's new values come in the same frame, so this does not count as a happening.
      tape.end(part.id(), Ending.DESTROYED);
    }
  }

  @Override
  public void onDespawn(long id, Ending ending) {
    Part part = scene.find(id);
    if (part != null) {
      part.entity().parts().forEach(recorded::remove);
    }
    tape.end(id, ending);
    hasHappenings = true;
  }

  @Override
  public void onCall(Message call) {
    Part target = scene.find(call.target);
    int id = Message.methodOf(call.tag);
    if (target == null
        || target.instance instanceof Unrecorded
        || id >= target.type().methods().size()) {
      return;
    }
    RpcMethod method = target.type().methods().get(id);
    if (method.direction() == RpcMethod.Direction.SERVER && !method.propagates()) {
      return;
    }
    int bits = call.body.remaining();
    arguments.take(call.body, bits);
    call.body.setRemaining(bits);
    if (Message.wantsReply(call.tag)) {
      arguments.readCounter();
    }
    tape.call(target, method, method.hasContext() ? arguments.readCounter() : 0, arguments, null);
    hasHappenings = true;
  }

  @Override
  public void onDeparted() {
    cutEarly();
    writeLevel();
  }

  @Override
  public void onReceived() {
    // Until the controller has arrived, there is nothing to follow.
    if (!recorded.isEmpty() && (scene.heardMicros > cutMicros || !tape.isEmpty())) {
      cutEarly();
    }
  }

  @Override
  void beforeEarlyCut() {
    hasHappenings = false;
    valuesMicros = -1;
    cutMicros = scene.heardMicros;
  }

  @Override
  public void onClose() {
    stop();
  }
}
