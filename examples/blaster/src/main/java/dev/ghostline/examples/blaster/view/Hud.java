package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import dev.ghostline.Role;
import dev.ghostline.examples.blaster.body.Gesture;
import dev.ghostline.examples.blaster.rules.BlasterGame;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Vitals;
import dev.ghostline.examples.blaster.rules.Weapon;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import dev.ghostline.gameplay.match.Phase;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What is written over the world. */
final class Hud {
  private static final float MARGIN = 24;
  private static final float BAR = 230;
  private static final float WOUND_SECONDS = 0.25f;
  private static final String KEYS =
      "WASD move   Space jump   Mouse fire, aim   R reload   E pick up   Q swap   X drop   G"
          + " grenade   Tab scores   F3 net   Esc menu";

  private final Canvas canvas;
  private final Lens lens;
  private final Spectacle spectacle;
  private int lastVitality;
  private double woundedAt = Double.NEGATIVE_INFINITY;

  Hud(Canvas canvas, Lens lens, Spectacle spectacle) {
    this.canvas = canvas;
    this.lens = lens;
    this.spectacle = spectacle;
  }

  void draw(BlasterGame game, BlasterPlayer me, boolean hosting, boolean withScores) {
    float middle = canvas.width() / 2;
    Fighter self = me.fighter();
    boolean over = game.phase() == Phase.COOL_DOWN;
    if (self != null && self.vitals.isAlive() && !over) {
      drawAim(self);
      drawVitals(self);
      drawWeapons(self);
    }
    drawPhase(game, hosting);
    drawFeed();
    canvas.rect(MARGIN - 10, 652, 120, 56, Palette.PANEL);
    canvas.text("Score " + me.score(), MARGIN, 692, 1.5f, Palette.TEXT, Align.left);
    canvas.text("Defeats " + me.defeats(), MARGIN, 666, 1, Palette.DIM, Align.left);
    if (me.hasHighPing()) {
      canvas.rect(middle - 190, 96, 380, 28, Palette.PANEL);
      canvas.text(
          "High ping (" + me.ping() + " ms): no rewind, so lead your shots",
          middle,
          110,
          1,
          Palette.DANGER,
          Align.center);
    }
    if (withScores || over) {
      Scoreboard.draw(canvas, game);
    } else {
      canvas.text(spectacle.announcement(), middle, 560, 1.6f, Palette.FIRE, Align.center);
    }
  }

  /** What friends join with, if the game is hosted here and has one. */
  void drawCode(@Nullable String code) {
    if (code != null) {
      canvas.rect(MARGIN + 120, 652, 190, 56, Palette.PANEL);
      canvas.text(code, MARGIN + 130, 692, 1.5f, Palette.TEXT, Align.left);
      canvas.text("Code for friends", MARGIN + 130, 666, 1, Palette.DIM, Align.left);
    }
  }

  /** For a replay, whose timeline takes the bottom of the screen. */
  void drawForReplay(BlasterGame game, @Nullable BlasterPlayer followed, boolean withScores) {
    Fighter self = followed == null ? null : followed.fighter();
    if (self != null && self.vitals.isAlive()) {
      drawAim(self);
      canvas.shift(Timeline.HEIGHT);
      drawVitals(self);
      drawWeapons(self);
      canvas.shift(0);
    }
    drawPhase(game, false);
    drawFeed();
    if (withScores && !game.players().isEmpty()) {
      Scoreboard.draw(canvas, game);
    }
  }

  private void drawPhase(BlasterGame game, boolean hosting) {
    float middle = canvas.width() / 2;
    if (game.phase() == Phase.WAITING) {
      canvas.rect(middle - 130, 648, 260, 60, Palette.PANEL);
      canvas.text(
          "Lobby: " + game.players().size() + " of " + game.lobbySize() + " players",
          middle,
          690,
          1.5f,
          Palette.TEXT,
          Align.center);
      canvas.text(
          hosting ? "Enter starts without the rest" : "Waiting for the rest",
          middle,
          660,
          1,
          Palette.DIM,
          Align.center);
    } else {
      int left = (int) Math.ceil(game.timeLeft());
      boolean fighting = game.phase() == Phase.IN_PROGRESS;
      String clock = String.format(Locale.ROOT, "%d:%02d", left / 60, left % 60);
      canvas.rect(middle - 72, fighting ? 672 : 648, 144, fighting ? 36 : 60, Palette.PANEL);
      canvas.text(
          clock,
          middle,
          690,
          1.8f,
          fighting && left <= 30 ? Palette.DANGER : Palette.TEXT,
          Align.center);
      canvas.text(
          fighting ? "" : game.phase() == Phase.WARM_UP ? "Warm-up" : "until the next match",
          middle,
          660,
          1,
          Palette.DIM,
          Align.center);
    }
    boolean isEarly = game.phase() == Phase.WAITING || game.phase() == Phase.WARM_UP;
    if (isEarly && !game.world().timing().isReplay()) {
      canvas.rect(middle - 440, 136, 880, 26, Palette.PANEL);
      canvas.text(KEYS, middle, 149, 1, Palette.DIM, Align.center);
    }
  }

  private void drawAim(Fighter self) {
    float middle = canvas.width() / 2;
    Weapon held = self.inventory.held();
    if (held != null) {
      Crosshairs.draw(canvas, lens, held.kind(), self.combat.spread());
    }
    if (spectacle.showsHit()) {
      Crosshairs.drawHitMark(canvas, spectacle.hitWasHead);
    }
    if (self.combat.gesture() == Gesture.RELOAD) {
      canvas.rect(middle - 40, 290, 80, 5, Palette.PANEL);
      canvas.rect(middle - 40, 290, 80 * self.combat.progress(), 5, Palette.TEXT);
    }
    Weapon near =
        self.canFight() && self.role() == Role.AUTONOMOUS_PROXY
            ? self.inventory.withinReach()
            : null;
    if (near != null) {
      canvas.rect(middle - 120, 236, 240, 28, Palette.PANEL);
      canvas.text(
          "E: " + near.kind().title, middle, 250, 1.15f, Palette.WEAPON_ON_GROUND, Align.center);
    }
  }

  private void drawVitals(Fighter self) {
    double now = self.world().serverTime();
    int vitality = self.vitals.health() + self.vitals.shield();
    woundedAt = vitality < lastVitality && self.canFight() ? now : woundedAt;
    lastVitality = vitality;
    if (now >= woundedAt && now - woundedAt < WOUND_SECONDS) {
      for (int depth = 12; depth <= 72; depth += 12) {
        canvas.rect(0, 0, depth, Canvas.HEIGHT, Palette.WOUND);
        canvas.rect(canvas.width() - depth, 0, depth, Canvas.HEIGHT, Palette.WOUND);
      }
    }
    canvas.rect(MARGIN - 10, 14, BAR + 116, 62, Palette.PANEL);
    drawBar("Shield", self.vitals.shield(), 58, Palette.SHIELD);
    drawBar(
        "Health",
        self.vitals.health(),
        32,
        self.vitals.health() > 30 ? Palette.HEALTH : Palette.DANGER);
    drawBuff("Speed", self.buffs.speedLeft(), MARGIN, Palette.SPEED);
    drawBuff("Jump", self.buffs.jumpLeft(), MARGIN + 120, Palette.JUMP);
  }

  private void drawBar(String title, int points, float y, Color color) {
    canvas.text(title, MARGIN, y, 1, Palette.DIM, Align.left);
    canvas.rect(MARGIN + 56, y - 7, BAR, 14, Palette.PANEL);
    canvas.rect(MARGIN + 56, y - 7, BAR * points / Vitals.FULL, 14, color);
    canvas.text(Integer.toString(points), MARGIN + BAR + 94, y, 1.1f, Palette.TEXT, Align.right);
  }

  private void drawBuff(String title, double secondsLeft, float x, Color color) {
    if (secondsLeft > 0) {
      canvas.text(
          title + " " + (int) Math.ceil(secondsLeft) + " s", x, 94, 1.15f, color, Align.left);
    }
  }

  private void drawWeapons(Fighter self) {
    float right = canvas.width() - MARGIN;
    float left = right - 260;
    Weapon held = self.inventory.held();
    Weapon secondary = self.inventory.secondary();
    canvas.rect(left - 10, 14, 280, 62, Palette.PANEL);
    canvas.text(
        held == null ? "Unarmed" : held.kind().title, left, 58, 1.15f, Palette.TEXT, Align.left);
    if (held != null) {
      int rounds = held.magazine.get();
      canvas.text(
          rounds + " / " + self.carried(held.kind()).get(),
          right,
          58,
          1.4f,
          rounds > 0 ? Palette.TEXT : Palette.DANGER,
          Align.right);
    }
    if (secondary != null) {
      canvas.text(
          "Q: " + secondary.kind().title, left, 30, 1, Palette.WEAPON_SECONDARY, Align.left);
    }
    canvas.text(
        "Grenades " + self.carried(WeaponKind.HAND_GRENADE).get(),
        right,
        30,
        1,
        Palette.DIM,
        Align.right);
  }

  private void drawFeed() {
    float y = 692;
    for (Spectacle.Elimination line : spectacle.feed) {
      String how = "  [" + line.weapon() + "]  ";
      float x = canvas.width() - MARGIN;
      float width = canvas.widthOf(line.attacker() + how + line.victim());
      canvas.rect(x - width - 8, y - 11, width + 16, 22, Palette.PANEL);
      x -= canvas.text(line.victim(), x, y, 1, line.victimColor(), Align.right);
      x -= canvas.text(how, x, y, 1, Palette.DIM, Align.right);
      canvas.text(line.attacker(), x, y, 1, line.attackerColor(), Align.right);
      y -= 24;
    }
  }
}
