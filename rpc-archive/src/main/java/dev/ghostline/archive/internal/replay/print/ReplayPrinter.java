package dev.ghostline.archive.internal.replay.print;

import com.google.gson.stream.JsonWriter;
import dev.ghostline.archive.internal.replay.format.FrameCursor;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a replay's length, marks and events, and what each class costs. It holds one frame. */
public final class ReplayPrinter {
  private final ReplayIndex index;
  private final JsonWriter json;
  private long epoch;

  private ReplayPrinter(ReplayIndex index, JsonWriter json) {
    this.index = index;
    this.json = json;
  }

  public static void print(ReplayIndex index, JsonWriter json) throws IOException {
    new ReplayPrinter(index, json).print();
  }

  private void print() throws IOException {
    json.beginObject();
    json.name("kind").value("replay");
    json.name("version").value(index.catalog.description.version());
    json.name("whole").value(index.isWhole());
    json.name("bytes").value(index.source.size());
    json.name("seconds").value(secondsAt(index.endMicros()));
    json.name("marks").beginArray();
    for (ReplayIndex.Marked mark : index.marks()) {
      json.beginObject()
          .name("time")
          .value(secondsAt(mark.micros()))
          .name("name")
          .value(mark.name())
          .endObject();
    }
    json.endArray();
    FrameCursor cursor = new FrameCursor(index);
    long frames = 0;
    json.name("events").beginArray();
    for (; cursor.nextMicros() != FrameCursor.NONE; frames++) {
      cursor.readFrame();
      printEvents(cursor.state());
    }
    json.endArray();
    json.name("frames").value(frames);
    printBytes(cursor.bytesByClass());
    json.endObject();
  }

  private double secondsAt(long micros) {
    return (double) (micros - index.startMicros) / 1e6;
  }

  private void printBytes(long[] bytesByClass) throws IOException {
    List<ClassLayout> largestFirst =
        index.catalog.classes.stream()
            .filter(type -> bytesByClass[type.number] > 0)
            .sorted(Comparator.comparingLong(type -> -bytesByClass[type.number]))
            .toList();
    json.name("uncompressedBytesByClass").beginObject();
    for (ClassLayout type : largestFirst) {
      json.name(type.name()).value(bytesByClass[type.number]);
    }
    json.endObject();
  }

  private void printEvents(ReplayState state) throws IOException {
    if (state.epoch != epoch) {
      epoch = state.epoch;
      begin(state, "travel").name("level").value(state.level).endObject();
    }
    for (ActorRecord actor : state.touched) {
      for (PartRecord part : actor.parts) {
        if (part.isNew && part.layout.isActor) {
          begin(state, "spawn", part.id, part.layout)
              .name("owner")
              .value(idOf(actor.ownerId))
              .endObject();
        } else if (part.isNew && !part.isDefault) {
          begin(state, "add", part.id, part.layout).name("actor").value(idOf(actor.id)).endObject();
        }
      }
      if (actor.standingChanged && !actor.root().isNew) {
        begin(state, "owner", actor.id, actor.root().layout)
            .name("owner")
            .value(idOf(actor.ownerId))
            .endObject();
      }
    }
    for (Happening happening : state.happenings) {
      if (happening instanceof Happening.Call call) {
        begin(state, "call", call.target(), call.type())
            .name("call")
            .value(call.description().name());
        json.name("arguments");
        new ArgumentPrinter(json, call.arguments()).print(call.description().parameters());
        json.endObject();
      } else if (happening instanceof Happening.End end) {
        PartRecord part = state.part(end.id());
        begin(state, "end", end.id(), part == null ? null : part.layout);
        json.name("reason").value(end.ending().name()).endObject();
      }
    }
  }

  private JsonWriter begin(ReplayState state, String event) throws IOException {
    return json.beginObject()
        .name("time")
        .value(secondsAt(state.micros))
        .name("event")
        .value(event);
  }

  private JsonWriter begin(ReplayState state, String event, long id, @Nullable ClassLayout type)
      throws IOException {
    return begin(state, event)
        .name("id")
        .value(idOf(id))
        .name("class")
        .value(type == null ? null : type.name());
  }

  /** As text, since a placed actor's id has more digits than many readers of JSON keep. */
  static @Nullable String idOf(long id) {
    return id == 0 ? null : Long.toString(id);
  }
}
