package dev.ghostline.examples.raft.view;

import dev.ghostline.examples.raft.rules.Action;
import dev.ghostline.examples.raft.rules.Controls;
import dev.ghostline.examples.raft.rules.Intent;
import dev.ghostline.examples.raft.rules.Item;
import dev.ghostline.examples.raft.rules.Sailor;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.Queue;
import java.util.Set;

/** Turns key events into intents. Game thread. */
public final class Keyboard implements Controls {
  private final Set<Key> held = EnumSet.noneOf(Key.class);

  /** A tap may begin and end between two steps, and must still count. */
  private final Queue<Key> taps = new ArrayDeque<>();

  private Item item = Item.STONE;
  private boolean isTouch;

  /** A key that repeats while it is held counts once. */
  public void press(Key key) {
    if (held.add(key)) {
      taps.add(key);
    }
  }

  public void release(Key key) {
    held.remove(key);
  }

  /** For a window that loses the focus, and so hears of no releases. */
  public void releaseAll() {
    held.clear();
  }

  /** Says whether the player uses a stick and buttons on the screen, which the hints then name. */
  public void setTouch(boolean touch) {
    isTouch = touch;
  }

  boolean isTouch() {
    return isTouch;
  }

  Item item() {
    return item;
  }

  @Override
  public Intent read(Sailor sailor) {
    Action action = null;
    while (action == null && !taps.isEmpty()) {
      switch (taps.remove()) {
        case SIT -> action = sailor.seat() == Sailor.STANDING ? Action.SIT : Action.STAND;
        case DIG -> action = Action.DIG;
        case THROW -> action = Action.THROW;
        case STOW -> action = Action.STOW;
        case TAKE -> action = Action.TAKE;
        case NEXT_ITEM ->
            item =
                switch (item) {
                  case STONE -> Item.SHELL;
                  case SHELL -> Item.GOLD;
                  case GOLD -> Item.STONE;
                };
        default -> {}
      }
    }
    return new Intent(
        axis(Key.LEFT, Key.RIGHT),
        axis(Key.UP, Key.DOWN),
        action == null && held.contains(Key.DIG) ? Action.DIG : action,
        item);
  }

  private float axis(Key less, Key more) {
    return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
  }
}
