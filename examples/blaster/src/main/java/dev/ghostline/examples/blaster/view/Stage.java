package dev.ghostline.examples.blaster.view;

/** The means to draw and to sound, which outlast the screens. */
record Stage(Boxes boxes, Canvas canvas, Sounds sounds) {
  void dispose() {
    boxes.dispose();
    canvas.dispose();
    sounds.dispose();
  }
}
