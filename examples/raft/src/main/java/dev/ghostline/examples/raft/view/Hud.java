package dev.ghostline.examples.raft.view;

import dev.ghostline.examples.raft.rules.Action;
import dev.ghostline.examples.raft.rules.Census;
import dev.ghostline.examples.raft.rules.Deck;
import dev.ghostline.examples.raft.rules.Holdings;
import dev.ghostline.examples.raft.rules.Item;
import dev.ghostline.examples.raft.rules.Order;
import dev.ghostline.examples.raft.rules.Raft;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Sea;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The bag, the chest, a chart, and the keys that would do something now. */
final class Hud {
  private static final int PANEL = 0xa0101820;
  private static final float CHART_RADIUS_PIXELS = 60;

  private Hud() {}

  static void draw(Canvas canvas, Sailor own, Item chosen, boolean isTouch) {
    Holdings holdings = own.orders.holdings();
    canvas.box(110, 58, 200, 96, PANEL);
    canvas.text("Bag", 40, 70, 14, Sprites.WHITE);
    canvas.text("Chest", 40, 94, 14, Sprites.WHITE);
    float x = 95;
    for (Item item : Item.values()) {
      canvas.box(x, 58, 38, 84, item == chosen ? 0x40ffffff : 0);
      Sprites.item(canvas, item, x, 36, 9);
      canvas.text(Integer.toString(holdings.bag().count(item)), x, 70, 14, Sprites.WHITE);
      canvas.text(Integer.toString(holdings.chest().count(item)), x, 94, 14, Sprites.WHITE);
      x += 44;
    }
    int goldLeft = Census.of(own).gold() - holdings.chest().gold();
    String goal =
        goldLeft == 0 ? "All the gold is in the chest!" : goldLeft + " gold to bring to the chest";
    canvas.box(110, 122, 200, 24, PANEL);
    canvas.text(goal, 110, 127, 12, Sprites.WHITE);
    canvas.box(canvas.width() / 2f, canvas.height() - 15f, canvas.width(), 30, PANEL);
    String hints = hints(own, chosen, isTouch);
    // A letter is about half as wide as it is high.
    float size = Math.min(14, 2f * canvas.width() / hints.length());
    canvas.text(hints, canvas.width() / 2f, canvas.height() - 10f, size, Sprites.WHITE);
    drawChart(canvas, own);
  }

  /** On a touch screen, they name the stick and the buttons. */
  private static String hints(Sailor own, Item chosen, boolean isTouch) {
    String noun = chosen.name().toLowerCase(Locale.ROOT);
    List<String> hints = new ArrayList<>();
    if (own.seat() == Deck.HELM) {
      hints.add(isTouch ? "Stick: steer" : "W, S: ahead, astern     A, D: turn");
    } else if (own.seat() == Sailor.STANDING) {
      hints.add(isTouch ? "Stick: walk" : "W, A, S, D: walk");
    }
    if (!isTouch) {
      hints.add("Tab: next item");
    }
    String sit = isTouch ? "Sit" : "E";
    for (Action action : Action.values()) {
      Order order = own.orders.orderFor(action, chosen);
      if (order != null) {
        hints.add(
            switch (action) {
              case SIT -> sit + (order.target() == Deck.HELM ? ": take the helm" : ": sit down");
              case STAND -> sit + ": stand up";
              case DIG -> isTouch ? "Dig" : "Space: dig";
              case STOW -> (isTouch ? "Stow " : "Q: stow ") + noun;
              case TAKE -> (isTouch ? "Take " : "R: take ") + noun;
              case THROW -> (isTouch ? "Throw " : "F: throw ") + noun;
            });
      }
    }
    return String.join("     ", hints);
  }

  private static void drawChart(Canvas canvas, Sailor own) {
    canvas.push(
        canvas.width() - CHART_RADIUS_PIXELS - 10,
        CHART_RADIUS_PIXELS + 10,
        0,
        CHART_RADIUS_PIXELS / Sea.RADIUS);
    canvas.disc(0, 0, Sea.RADIUS, PANEL);
    Sea.ISLANDS.forEach(
        island -> canvas.disc(island.x(), island.y(), Sea.ISLAND_RADIUS, 0xffecd9a0));
    for (Raft raft : own.world().actors(Raft.class)) {
      canvas.disc(
          raft.transform.position().x(),
          raft.transform.position().y(),
          Deck.HALF_LENGTH,
          0xffb98a52);
    }
    canvas.disc(own.transform.position().x(), own.transform.position().y(), 2, Sprites.WHITE);
    canvas.pop();
  }
}
