package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.PartLayout;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.Held;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Joins the received values of one actor or component to the game's object. */
@SuppressWarnings("deprecation") // Held is deprecated for games.
final class PartBinding {
  /** One property's bookkeeping. */
  final class Member extends References.Holder {
    final Field field;

    /** Its bit in {@link #staleBits}. */
    long bit;

    /** Whether the server's value is in force, rather than the constructor's. */
    boolean shown;

    /** Whether the field must be set at the next commit. */
    boolean stale;

    /** Whether it waits for a full commit to be read again. */
    boolean postponed;

    /** Whether setting the field may leave it as it is, so that {@code onRep} must look first. */
    boolean maybeSame;

    /** Whether it names something that has left, which is a change even if that id comes back. */
    boolean lostTarget;

    /** The constructor's value, for a property that can be hidden again: as it is, or encoded. */
    @Nullable Held original;

    @Nullable Encoded encodedOriginal;
    @Nullable Mirror mirror;

    Member(Field field) {
      this.field = field;
    }

    void show(StateVisitor visitor) {
      if (shown) {
        received.show(part, field, visitor);
      } else {
        visitor.onHidden(part, field);
      }
    }

    PartBinding owner() {
      return PartBinding.this;
    }

    @Override
    void onTargetChanged(boolean left) {
      maybeSame = true;
      lostTarget |= left;
      batch.onTargetChanged(this);
    }
  }

  final Part part;
  final ReceivedPart received;
  final Member[] members;

  /** The same, parents first and then as they stand in the source. */
  final Member[] inDeclarationOrder;

  /**
   * A bit for each place in that order whose member may be stale; the last stands for all further
   * ones. It is 0 unless the binding waits in the batch.
   */
  long staleBits;

  private final ChangeBatch batch;

  PartBinding(Part part, PartLayout layout, ChangeBatch batch) {
    this.part = part;
    this.batch = batch;
    received = new ReceivedPart(layout);
    members = new Member[layout.fields.length];
    for (int i = 0; i < members.length; i++) {
      members[i] = new Member(layout.fields[i]);
    }
    inDeclarationOrder = members.clone();
    for (int first = 0, end = 0; first < members.length; first = end) {
      while (end < members.length
          && members[end].field.property().declarer()
              == members[first].field.property().declarer()) {
        end++;
      }
      Arrays.sort(
          inDeclarationOrder,
          first,
          end,
          Comparator.comparingInt(member -> member.field.property().declarationOrder()));
    }
    for (int i = 0; i < members.length; i++) {
      inDeclarationOrder[i].bit = bitAt(i);
    }
  }

  static long bitAt(int place) {
    return 1L << Math.min(place, Long.SIZE - 1);
  }

  /** Notes that a field's value has arrived. False if the game has no collection to take it. */
  boolean take(Field field, boolean changed) {
    Member member = members[field.index()];
    if (changed || !member.shown) {
      member.maybeSame = !member.shown || member.stale || field.property().mayNameActors();
      member.shown = true;
      batch.enqueue(member);
    }
    return member.mirror != null;
  }

  /** Sends a property back to its constructor's value, because this client may no longer see it. */
  void hide(Field field) {
    Member member = members[field.index()];
    if (member.shown && !field.isInitial() && field.isConditional()) {
      member.shown = false;
      member.maybeSame = true;
      if (member.mirror != null) {
        member.mirror.revert();
      }
      batch.enqueue(member);
    }
  }
}
