package dev.ghostline.examples.raft.view;

import dev.ghostline.examples.raft.rules.Crate;
import dev.ghostline.examples.raft.rules.Deck;
import dev.ghostline.examples.raft.rules.Item;
import dev.ghostline.examples.raft.rules.Motion;
import dev.ghostline.examples.raft.rules.Sailor;

/** What each thing looks like, in metres about its own origin. */
final class Sprites {
  static final int WHITE = 0xffffffff;
  static final int SHADOW = 0x50000000;

  private static final int DARK_WOOD = 0xff5b3a1e;
  private static final int[] SHIRTS = {
    0xffe5484d, 0xff3e63dd, 0xff30a46c, 0xfff5d90a, 0xffab4aba, 0xfff76b15, 0xff12d5c8, 0xfff0f0f0
  };

  private Sprites() {}

  static void raft(Canvas canvas) {
    float length = 2 * Deck.HALF_LENGTH;
    float width = 2 * Deck.HALF_WIDTH;
    canvas.box(0, 0, length + 0.1f, width + 0.1f, DARK_WOOD);
    for (int log = 0; log < 2 * width; log++) {
      canvas.box(
          0,
          0.25f + log / 2f - Deck.HALF_WIDTH,
          length,
          0.45f,
          log % 2 == 0 ? 0xffb98a52 : 0xffad7e48);
    }
    for (int side = -1; side <= 1; side += 2) {
      canvas.box(
          side * (Deck.HALF_LENGTH - Deck.WALKWAY + 0.05f),
          0,
          0.1f,
          width - 2 * Deck.WALKWAY,
          DARK_WOOD);
      canvas.box(
          0,
          side * (Deck.HALF_WIDTH - Deck.WALKWAY + 0.05f),
          length - 2 * Deck.WALKWAY,
          0.1f,
          DARK_WOOD);
    }
    for (Motion seat : Deck.SEATS) {
      canvas.box(seat.x(), seat.y(), 0.8f, 0.8f, 0xff7d5630);
    }
    Motion helm = Deck.SEATS.get(Deck.HELM);
    canvas.box(helm.x() - 0.9f, helm.y(), 1.6f, 0.18f, DARK_WOOD);
    canvas.disc(helm.x(), helm.y(), 0.25f, 0xffe8d8b0);
  }

  static void chest(Canvas canvas) {
    canvas.box(0, 0, 0.8f, 1.3f, 0xff6e2a1a);
    canvas.box(0, -0.4f, 0.8f, 0.12f, 0xffe0b040);
    canvas.box(0, 0.4f, 0.8f, 0.12f, 0xffe0b040);
  }

  static void crate(Canvas canvas) {
    canvas.box(0, 0, Crate.SIDE, Crate.SIDE, DARK_WOOD);
    canvas.box(0, 0, 0.84f * Crate.SIDE, 0.84f * Crate.SIDE, 0xffe0bc7c);
    canvas.box(0, 0, 0.84f * Crate.SIDE, 0.1f, 0xff9c7440);
  }

  static void sailor(Canvas canvas, int number) {
    canvas.disc(0, 0, Sailor.RADIUS + 0.04f, SHADOW);
    canvas.disc(0, 0, Sailor.RADIUS, SHIRTS[Math.floorMod(number, SHIRTS.length)]);
    canvas.disc(0.14f, 0, 0.19f, 0xffffdcb8);
  }

  static void item(Canvas canvas, Item item, float x, float y, float radius) {
    canvas.disc(x, y, 1.25f * radius, SHADOW);
    canvas.disc(
        x,
        y,
        radius,
        switch (item) {
          case STONE -> 0xffa0a6ad;
          case SHELL -> 0xffffb8cc;
          case GOLD -> 0xffffd21f;
        });
  }
}
