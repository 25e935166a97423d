package dev.ghostline.internal.interest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Settles a subject after all that it follows, from the top down. A follower is relevant {@code
 * AS_OWNER}, and its owner is its leader.
 *
 * <p>Chains may be long, so the climb is memoized. A subject that bears the present stamp has been
 * settled along with its leaders, and none of them has changed since. Above it only those with a
 * rule need another look, since a rule's answer changes without notice.
 */
final class FollowerChains {
  private final Consumer<Subject> settleAlone;
  private final List<Subject> climbed = new ArrayList<>();
  private long stamp = 1;

  FollowerChains(Consumer<Subject> settleAlone) {
    this.settleAlone = settleAlone;
  }

  void settle(Subject subject) {
    int base = climbed.size();
    for (Subject at = subject; at != null; ) {
      climbed.add(at);
      at = at.settledStamp == stamp ? at.ruledLeader : at.leader();
    }
    Subject ruled = null;
    while (climbed.size() > base) {
      Subject at = climbed.remove(climbed.size() - 1);
      settleAlone.accept(at);
      at.settledStamp = stamp;
      at.settledLeader = at.leader();
      at.ruledLeader = ruled;
      ruled = at.ruled ? at : ruled;
    }
  }

  /** Takes a change of owner or settings, before the subject is filed under them. */
  void onChange(Subject subject) {
    boolean gainsRule = !subject.ruled && subject.entity.exposure.rule() != null;
    if (gainsRule || subject.leader() != subject.settledLeader) {
      unsettle(subject);
    }
  }

  /** Only the place of a chain's top decides who sees the chain. */
  void onMove(Subject subject) {
    if (subject.leader() == null) {
      unsettle(subject);
    }
  }

  /** Forgets that a subject and its followers were settled. */
  private void unsettle(Subject subject) {
    subject.settledStamp = 0;
    if (subject.entity.firstOwned() != null) {
      unsettleAll();
    }
  }

  void unsettleAll() {
    stamp++;
  }
}
