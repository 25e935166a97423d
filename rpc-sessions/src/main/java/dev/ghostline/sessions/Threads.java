package dev.ghostline.sessions;

/** Names this package's threads, none of which keeps a game from ending. */
final class Threads {
  private Threads() {}

  static Thread daemon(String job, Runnable task) {
    Thread thread = new Thread(task, "ghostline-" + job);
    thread.setDaemon(true);
    return thread;
  }
}
