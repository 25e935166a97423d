/** The annotations that mark networked classes, their calls and their properties. */
module dev.ghostline.annotation {
  exports dev.ghostline.annotation;
}
