package dev.ghostline.fleet;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations of {@code meetings.lua}. The public list is a directory of its own. */
final class RedisMeetings implements MeetingStore {
  private final RedisScript script;
  private final String prefix;
  private final Directory publicList;

  /** Redis's time at the last look at the posts. */
  private String lookedAt = "0";

  RedisMeetings(RedisScript script, String namespace, Directory publicList) {
    this.script = script;
    this.publicList = publicList;
    prefix = namespace + ":meeting:";
  }

  @Override
  public boolean claim(String key, String owner, String value, Duration life) {
    return !run("claim", key, owner, value, life.toMillis()).isEmpty();
  }

  @Override
  public @Nullable String read(String key) {
    List<String> value = run("read", key);
    return value.isEmpty() ? null : value.get(0);
  }

  @Override
  public void delete(String key) {
    run("delete", key);
  }

  @Override
  public boolean spend(String key, Duration cost, Duration mostDebt) {
    return !run("spend", key, cost.toMillis(), mostDebt.toMillis()).isEmpty();
  }

  @Override
  public Posted post(String box, String sender, String letter, Duration life) {
    return Posted.valueOf(run("post", box, sender, letter, life.toMillis(), MOST_LETTERS).get(0));
  }

  @Override
  public boolean hasMail(String box) {
    return !run("hasMail", box).isEmpty();
  }

  @Override
  public List<String> collect(String box) {
    return run("collect", box);
  }

  @Override
  public List<String> postedElsewhere() {
    List<String> answer = run("postedSince", lookedAt);
    lookedAt = answer.get(0);
    return answer.subList(1, answer.size());
  }

  @Override
  public void list(Session session, Duration life) {
    publicList.publish(session, Set.of(), life);
  }

  @Override
  public void unlist(String id) {
    publicList.withdraw(List.of(id));
  }

  @Override
  public SessionPage find(long schemaHash, SessionQuery query) {
    return publicList.find(schemaHash, query);
  }

  @Override
  public void close() {
    script.close();
  }

  private List<String> run(String operation, Object... arguments) {
    return script.run(
        Stream.concat(Stream.of(prefix, operation), Stream.of(arguments).map(Object::toString))
            .toList());
  }
}
