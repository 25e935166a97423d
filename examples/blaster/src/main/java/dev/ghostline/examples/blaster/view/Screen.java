package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.InputProcessor;

/** What the window shows. */
interface Screen {
  InputProcessor input();

  void render(float seconds);

  void close();
}
