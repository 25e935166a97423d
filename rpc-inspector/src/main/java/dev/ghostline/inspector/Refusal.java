package dev.ghostline.inspector;

/** Why a request gets no answer, in words for whoever made it. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  final int status;

  Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }
}
