package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.MathUtils;
import dev.ghostline.examples.blaster.rules.Controls;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Intent;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The keyboard and the mouse. A press counts for the next step, even if it is over by then. */
final class PlayerControls extends InputAdapter implements Controls {
  private static final float RADIANS_PER_PIXEL = 0.0022f;

  float yaw;
  float pitch;
  float zoom = 1;

  private final IntConsumer onKey;
  private final BitSet pressed = new BitSet();
  private boolean clicked;
  private boolean pointerKnown;
  private int pointerX;
  private int pointerY;
  private @Nullable Fighter steered;

  PlayerControls(IntConsumer onKey) {
    this.onKey = onKey;
  }

  /** A new fighter faces the way that the server has turned it. */
  void follow(Fighter self) {
    if (self != steered) {
      steered = self;
      yaw = Lens.yawOf(self);
      pitch = 0;
    }
  }

  @Override
  public void read(Fighter self, Intent intent) {
    follow(self);
    intent.yaw = yaw;
    intent.pitch = pitch;
    intent.forward = (isDown(Keys.W) ? 1 : 0) - (isDown(Keys.S) ? 1 : 0);
    intent.strafe = (isDown(Keys.D) ? 1 : 0) - (isDown(Keys.A) ? 1 : 0);
    intent.jump = isDown(Keys.SPACE);
    intent.fire = clicked || Gdx.input.isButtonPressed(Buttons.LEFT);
    intent.aim = Gdx.input.isButtonPressed(Buttons.RIGHT);
    intent.reload = isDown(Keys.R);
    intent.swap = pressed.get(Keys.Q);
    intent.pickUp = pressed.get(Keys.E);
    intent.drop = pressed.get(Keys.X);
    intent.throwGrenade = pressed.get(Keys.G);
    pressed.clear();
    clicked = false;
  }

  private boolean isDown(int key) {
    return pressed.get(key) || Gdx.input.isKeyPressed(key);
  }

  @Override
  public boolean keyDown(int key) {
    pressed.set(key);
    onKey.accept(key);
    return true;
  }

  @Override
  public boolean touchDown(int x, int y, int pointer, int button) {
    clicked |= button == Buttons.LEFT;
    return true;
  }

  @Override
  public boolean touchDragged(int x, int y, int pointer) {
    return mouseMoved(x, y);
  }

  @Override
  public boolean mouseMoved(int x, int y) {
    if (pointerKnown) {
      float pace = RADIANS_PER_PIXEL / zoom;
      yaw = Intent.wrap(yaw - (x - pointerX) * pace);
      pitch = MathUtils.clamp(pitch - (y - pointerY) * pace, -Intent.MOST_PITCH, Intent.MOST_PITCH);
    }
    pointerKnown = true;
    pointerX = x;
    pointerY = y;
    return true;
  }
}
