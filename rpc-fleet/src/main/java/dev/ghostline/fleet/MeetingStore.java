package dev.ghostline.fleet;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What meeting points keep. All of it expires. Any thread; each call is atomic, and may block. */
interface MeetingStore extends AutoCloseable {
  /** So many guests may wait for one host at once. */
  int MOST_LETTERS = 64;

  enum Posted {
    NEW,
    /** It replaced one of the same sender, which the host had not collected. */
    REPLACED,
    FULL
  }

  /** Sets a value, unless another owner holds the key. */
  boolean claim(String key, String owner, String value, Duration life);

  @Nullable String read(String key);

  void delete(String key);

  /**
   * Adds to a debt that time pays off, as in a leaky bucket, unless that would take it past {@code
   * mostDebt}. A negative cost gives some back.
   */
  boolean spend(String key, Duration cost, Duration mostDebt);

  Posted post(String box, String sender, String letter, Duration life);

  boolean hasMail(String box);

  /** Empties a box. */
  List<String> collect(String box);

  /** The boxes to which other services may have posted since the last call. One thread. */
  List<String> postedElsewhere();

  /** Puts a session on the public list. */
  void list(Session session, Duration life);

  void unlist(String id);

  SessionPage find(long schemaHash, SessionQuery query);

  @Override
  void close();
}
