package dev.ghostline.examples.raft.browser;

import dev.ghostline.examples.raft.view.Key;
import dev.ghostline.examples.raft.view.Keyboard;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.TextRectangle;

/** Passes a page's keys, and fingers on its stick and buttons, to the game's keyboard. */
final class Inputs {
  /** How far from its middle the stick counts, as a share of its width. */
  private static final double DEAD_ZONE = 0.13;

  private final Keyboard keyboard;

  private Inputs(Keyboard keyboard) {
    this.keyboard = keyboard;
  }

  /** While nobody is playing, the keys are left to the form. */
  static void listen(Keyboard keyboard, BooleanSupplier isPlaying) {
    Inputs inputs = new Inputs(keyboard);
    Window window = Window.current();
    window.addEventListener(
        "keydown", (KeyboardEvent event) -> inputs.onKey(event, isPlaying.getAsBoolean()));
    window.addEventListener("keyup", (KeyboardEvent event) -> inputs.onKey(event, false));
    window.addEventListener("blur", event -> keyboard.releaseAll());
    // The tap on Join is the first, and the hints follow whatever was used last.
    window.addEventListener("touchstart", event -> keyboard.setTouch(true));
    for (Key key : Key.values()) {
      HTMLElement button = HTMLDocument.current().getElementById(key.name());
      if (button != null) {
        button.addEventListener("pointerdown", event -> keyboard.press(key));
        button.addEventListener("pointerleave", event -> keyboard.release(key));
        button.addEventListener("pointerup", event -> keyboard.release(key));
      }
    }
    HTMLElement stick = HTMLDocument.current().getElementById("stick");
    for (String type : new String[] {"pointerdown", "pointermove"}) {
      stick.addEventListener(type, (MouseEvent event) -> inputs.onStick(event, stick));
    }
    for (String type : new String[] {"pointerup", "pointerleave"}) {
      stick.addEventListener(type, event -> inputs.steer(0, 0));
    }
  }

  private void onKey(KeyboardEvent event, boolean isDown) {
    Key key = keyAt(event.getCode());
    boolean counts = isDown && !event.isCtrlKey() && !event.isMetaKey() && !event.isAltKey();
    if (key != null) {
      hold(key, counts);
      if (counts) {
        keyboard.setTouch(false);
        event.preventDefault();
      }
    }
  }

  /** By place, so that the four for walking lie together in any layout. */
  private static @Nullable Key keyAt(@Nullable String code) {
    return switch (String.valueOf(code)) {
      case "KeyW", "ArrowUp" -> Key.UP;
      case "KeyS", "ArrowDown" -> Key.DOWN;
      case "KeyA", "ArrowLeft" -> Key.LEFT;
      case "KeyD", "ArrowRight" -> Key.RIGHT;
      case "KeyE" -> Key.SIT;
      case "Space" -> Key.DIG;
      case "KeyF" -> Key.THROW;
      case "KeyQ" -> Key.STOW;
      case "KeyR" -> Key.TAKE;
      case "Tab" -> Key.NEXT_ITEM;
      default -> null;
    };
  }

  private void onStick(MouseEvent event, HTMLElement stick) {
    if (event.getButtons() != 0) {
      TextRectangle box = stick.getBoundingClientRect();
      steer(
          (double) (event.getClientX() - box.getLeft()) / box.getWidth() - 0.5,
          (double) (event.getClientY() - box.getTop()) / box.getHeight() - 0.5);
    }
  }

  private void steer(double right, double down) {
    hold(Key.LEFT, right < -DEAD_ZONE);
    hold(Key.RIGHT, right > DEAD_ZONE);
    hold(Key.UP, down < -DEAD_ZONE);
    hold(Key.DOWN, down > DEAD_ZONE);
  }

  private void hold(Key key, boolean isDown) {
    if (isDown) {
      keyboard.press(key);
    } else {
      keyboard.release(key);
    }
  }
}
