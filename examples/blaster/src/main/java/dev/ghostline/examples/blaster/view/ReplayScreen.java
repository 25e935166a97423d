package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.math.MathUtils;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.examples.blaster.rules.BlasterGame;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Intent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** Plays a recording, through a free camera or a player's eyes. */
final class ReplayScreen extends InputAdapter implements Screen {
  private static final Duration SKIP = Duration.ofSeconds(5);

  /** A jump to a mark lands this long before it. */
  private static final Duration RUN_UP = Duration.ofSeconds(2);

  private static final double FASTEST = 16;
  private static final float METERS_PER_SECOND = 12;
  private static final float RADIANS_PER_PIXEL = 0.004f;

  private final Window window;
  private final Canvas canvas;
  private final Theater theater;
  private final Hud hud;
  private final Timeline timeline;
  private final Replay replay;

  /** What the keys and the mouse have asked for since the last frame. */
  private final List<Runnable> wishes = new ArrayList<>();

  private final Vector3f place = new Vector3f(0, 15, 21);
  private float yaw;
  private float pitch = -0.7f;
  private int pointerX;
  private int pointerY;

  ReplayScreen(Window window, Stage stage, Path file) {
    this.window = window;
    canvas = stage.canvas();
    theater = new Theater(stage);
    hud = new Hud(canvas, theater.lens, theater.spectacle);
    timeline = new Timeline(canvas);
    replay = theater.settings().open(file);
  }

  @Override
  public void render(float seconds) {
    try {
      wishes.forEach(Runnable::run);
      wishes.clear();
      theater.advance(replay, seconds);
      draw(seconds);
    } catch (ArchiveException damaged) {
      window.showMenu(String.valueOf(damaged.getMessage()));
    }
  }

  private void draw(float seconds) {
    BlasterPlayer followed = Theater.followedIn(replay);
    if (followed == null || followed.fighter() == null) {
      fly(seconds);
    }
    theater.draw(replay, seconds);
    BlasterGame game = BlasterGame.of(replay.world());
    canvas.begin();
    try {
      if (game != null) {
        hud.drawForReplay(game, followed, Gdx.input.isKeyPressed(Keys.TAB));
      }
      timeline.draw(replay, followed == null ? "Free camera" : "As " + followed.name());
    } finally {
      canvas.end();
    }
  }

  private void fly(float seconds) {
    Vector3f step =
        new Vector3f(axis(Keys.D, Keys.A), 0, axis(Keys.S, Keys.W)).rotateX(pitch).rotateY(yaw);
    place.fma(METERS_PER_SECOND * seconds, step.add(0, axis(Keys.E, Keys.Q), 0));
    theater.lens.fly(place, yaw, pitch);
  }

  private static int axis(int more, int less) {
    return (Gdx.input.isKeyPressed(more) ? 1 : 0) - (Gdx.input.isKeyPressed(less) ? 1 : 0);
  }

  @Override
  public boolean keyDown(int key) {
    if (key == Keys.ESCAPE) {
      window.showMenu("");
    } else {
      wishes.add(() -> onKey(key));
    }
    return true;
  }

  private void onKey(int key) {
    switch (key) {
      case Keys.SPACE -> replay.setPaused(!replay.isPaused());
      case Keys.PERIOD -> {
        replay.setPaused(true);
        replay.step();
      }
      case Keys.LEFT -> seek(replay.position().minus(SKIP));
      case Keys.RIGHT -> seek(replay.position().plus(SKIP));
      case Keys.UP -> replay.setSpeed(Math.min(FASTEST, replay.speed() * 2));
      case Keys.DOWN -> replay.setSpeed(Math.max(1 / FASTEST, replay.speed() / 2));
      case Keys.N ->
          runUps()
              .filter(time -> time.compareTo(replay.position()) > 0)
              .findFirst()
              .ifPresent(this::seek);
      case Keys.B ->
          runUps()
              .filter(time -> time.plusSeconds(1).compareTo(replay.position()) < 0)
              .reduce((earlier, later) -> later)
              .ifPresent(this::seek);
      case Keys.C -> followNext();
      default -> {}
    }
  }

  private Stream<Duration> runUps() {
    return replay.marks().stream().map(mark -> mark.time().minus(RUN_UP));
  }

  private void seek(Duration time) {
    replay.seek(time);
    theater.spectacle.clear();
  }

  /** Each player in turn, and then the free camera. */
  private void followNext() {
    List<Long> players = replay.players();
    int next = players.indexOf(replay.followed()) + 1;
    replay.follow(next < players.size() ? players.get(next) : 0);
  }

  @Override
  public boolean touchDown(int x, int y, int pointer, int button) {
    pointerX = x;
    pointerY = y;
    return touchDragged(x, y, pointer);
  }

  @Override
  public boolean touchDragged(int x, int y, int pointer) {
    if (Gdx.input.isButtonPressed(Buttons.RIGHT)) {
      yaw -= (x - pointerX) * RADIANS_PER_PIXEL;
      pitch =
          MathUtils.clamp(
              pitch - (y - pointerY) * RADIANS_PER_PIXEL, -Intent.MOST_PITCH, Intent.MOST_PITCH);
    } else {
      wishes.add(
          () -> Optional.ofNullable(timeline.timeAt(x, y, replay.length())).ifPresent(this::seek));
    }
    pointerX = x;
    pointerY = y;
    return true;
  }

  @Override
  public InputProcessor input() {
    return this;
  }

  @Override
  public void close() {
    replay.close();
  }
}
