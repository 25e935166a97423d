package dev.ghostline.examples.raft.view;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.examples.raft.rules.Chest;
import dev.ghostline.examples.raft.rules.Crate;
import dev.ghostline.examples.raft.rules.Item;
import dev.ghostline.examples.raft.rules.LooseItem;
import dev.ghostline.examples.raft.rules.Motion;
import dev.ghostline.examples.raft.rules.Raft;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Sea;
import dev.ghostline.examples.raft.rules.Tile;
import dev.ghostline.examples.raft.rules.Whirlpool;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws a client's world from above, with north up and its own sailor in the middle. */
public final class Scene {
  private static final float METRES_ACROSS_SHORT_SIDE = 24;
  private static final int WAVE_SPACING = 4;

  private Scene() {}

  /** Draws one frame. */
  public static void draw(Canvas canvas, World world, Keyboard keyboard) {
    float middleX = canvas.width() / 2f;
    float middleY = canvas.height() / 2f;
    canvas.box(middleX, middleY, canvas.width(), canvas.height(), 0xff0d3552);
    Sailor own = Sailor.ownedIn(world);
    if (own == null) {
      canvas.text("Connecting...", middleX, middleY, 24, Sprites.WHITE);
      return;
    }
    float scale = Math.min(canvas.width(), canvas.height()) / METRES_ACROSS_SHORT_SIDE;
    Vector3fc eye = own.transform.position();
    canvas.push(middleX - scale * eye.x(), middleY - scale * eye.y(), 0, scale);
    drawSea(canvas);
    if (!world.actors(Whirlpool.class).isEmpty()) {
      drawWhirlpool(canvas, (float) (world.serverTime() % (2 * Math.PI)));
    }
    drawTiles(canvas, own);
    List<NetTransform> shown = new ArrayList<>(ViewClock.of(world).shown());
    shown.sort(Comparator.comparingInt(transform -> layerOf(transform.actor())));
    shown.forEach(transform -> drawActor(canvas, transform));
    canvas.pop();
    for (NetTransform transform : shown) {
      if (transform.actor() instanceof Sailor sailor) {
        Vector3f offset = new Vector3f(transform.position()).sub(eye).sub(0, 0.6f, 0).mul(scale);
        canvas.text(sailor.name(), middleX + offset.x + 1, middleY + offset.y + 1, 13, 0xc0000000);
        canvas.text(sailor.name(), middleX + offset.x, middleY + offset.y, 13, Sprites.WHITE);
      }
    }
    Hud.draw(canvas, own, keyboard.item(), keyboard.isTouch());
  }

  private static void drawSea(Canvas canvas) {
    canvas.disc(0, 0, Sea.RADIUS, 0xff1d6fa5);
    // Without waves, a raft in open water would seem to stand still.
    for (int x = (int) -Sea.RADIUS; x < Sea.RADIUS; x += WAVE_SPACING) {
      for (int y = (int) -Sea.RADIUS; y < Sea.RADIUS; y += WAVE_SPACING) {
        canvas.box(x + Math.floorMod(y, 3), y + Math.floorMod(x, 3), 0.9f, 0.07f, 0xff3f8bbd);
      }
    }
    for (Vector2fc island : Sea.ISLANDS) {
      canvas.disc(island.x(), island.y(), Sea.ISLAND_RADIUS + 0.8f, 0xff48a3c8);
      canvas.disc(island.x(), island.y(), Sea.ISLAND_RADIUS, 0xffecd9a0);
    }
  }

  private static void drawWhirlpool(Canvas canvas, float angle) {
    canvas.push(Sea.WHIRLPOOL.x(), Sea.WHIRLPOOL.y(), 2 * angle, Sea.WHIRLPOOL_RADIUS);
    for (int ring = 0; ring < 6; ring++) {
      canvas.disc(0.08f * (ring % 2), 0, 1 - ring / 6.5f, ring % 2 == 0 ? 0xff0d3552 : 0xff48a3c8);
    }
    canvas.pop();
  }

  private static void drawTiles(Canvas canvas, Sailor own) {
    for (int index = 0; index < Sea.TILES; index++) {
      Tile tile = own.orders.tile(index);
      Vector2f at = Sea.centreOf(index);
      if (tile != Tile.SAND) {
        canvas.box(at.x, at.y, 0.96f, 0.96f, 0xff6f8f3c);
      }
      Item loot = tile.loot();
      if (loot != null) {
        Sprites.item(canvas, loot, at.x, at.y, 0.18f);
      }
    }
  }

  private static int layerOf(Actor actor) {
    return actor instanceof Raft
        ? 0
        : actor instanceof LooseItem ? 3 : actor instanceof Sailor ? 2 : 1;
  }

  private static void drawActor(Canvas canvas, NetTransform transform) {
    Actor actor = transform.actor();
    canvas.push(
        transform.position().x(),
        transform.position().y(),
        Motion.angleOf(transform.rotation()),
        1);
    if (actor instanceof Raft) {
      Sprites.raft(canvas);
    } else if (actor instanceof Chest) {
      Sprites.chest(canvas);
    } else if (actor instanceof Crate) {
      Sprites.crate(canvas);
    } else if (actor instanceof Sailor sailor) {
      Sprites.sailor(canvas, sailor.number());
    } else if (actor instanceof LooseItem loose && loose.item() != null) {
      Sprites.item(canvas, loose.item(), 0, 0, 0.22f);
    }
    canvas.pop();
  }
}
