package dev.ghostline.archive.internal.save;

/** A saved value that today's type cannot hold. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The member, and any components of records below it, with dots between them. */
  final String path;

  Misfit(String path, String problem) {
    super(problem, null, false, false);
    this.path = path;
  }
}
