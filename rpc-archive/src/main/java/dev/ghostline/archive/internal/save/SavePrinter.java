package dev.ghostline.archive.internal.save;

import com.google.gson.stream.JsonWriter;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.keep.Origin;
import dev.ghostline.internal.keep.PartRecord;
import dev.ghostline.internal.keep.Target;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Placements;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a save as JSON. */
public final class SavePrinter {
  private final JsonWriter json;

  public SavePrinter(JsonWriter json) {
    this.json = json;
  }

  public void print(Save save) throws IOException {
    Custody custody = save.custody();
    SaveInfo info = save.info();
    json.beginObject().name("kind").value(custody == null ? "world" : "player");
    json.name("serverTime")
        .value(info.serverTime())
        .name("writtenAt")
        .value(info.writtenAt().toString());
    json.name("level")
        .value(info.level())
        .name("version")
        .value(info.version())
        .name("revision")
        .value(save.revision());
    if (custody != null) {
      json.name("identity").value(save.identity()).name("custody").value(custody.state().name());
      json.name("hops")
          .value(custody.hops())
          .name("claim")
          .value(custody.claim())
          .name("whereTo")
          .value(custody.whereTo());
    }
    json.name("actors").beginArray();
    List<ActorRecord> records = new ArrayList<>();
    save.forEachRecord(records::add);
    for (ActorRecord record : records) {
      print(record);
    }
    json.endArray();
    if (custody == null) {
      json.name("destroyed");
      value(save.gone());
      json.name("players").beginArray();
      for (Save player : save.players()) {
        print(player);
      }
      json.endArray();
    }
    json.endObject();
  }

  private void print(ActorRecord record) throws IOException {
    json.beginObject();
    if (record.placedName() != null) {
      json.name("placed").value(record.placedName());
    }
    Origin origin = record.origin();
    if (origin != null) {
      json.name("asOfServerTime").value((double) origin.serverMicros() / 1e6);
    }
    printPart(record.root());
    if (record.owner() != null) {
      json.name("owner");
      value(record.owner());
    }
    flag("local", record.is(ActorRecord.LOCAL));
    flag("possessed", record.is(ActorRecord.POSSESSED));
    flag("autonomous", record.is(ActorRecord.AUTONOMOUS));
    flag("endsWithOwner", record.is(ActorRecord.ENDS_WITH_OWNER));
    json.name("settings").beginObject();
    for (Map.Entry<Exposure.Setting, List<Object>> setting :
        record.settings().bySetting().entrySet()) {
      json.name(setting.getKey().name().toLowerCase(Locale.ROOT));
      value(setting.getValue().size() == 1 ? setting.getValue().get(0) : setting.getValue());
    }
    json.endObject().name("components").beginArray();
    for (PartRecord part : record.parts().subList(1, record.parts().size())) {
      json.beginObject();
      printPart(part);
      json.endObject();
    }
    json.endArray().endObject();
  }

  private void flag(String name, boolean isSet) throws IOException {
    if (isSet) {
      json.name(name).value(true);
    }
  }

  private void printPart(PartRecord part) throws IOException {
    json.name("class").value(part.type().name());
    if (part.savedId() != 0) {
      json.name("id").value(HexFormat.of().toHexDigits(part.savedId()));
    }
    flag("removed", part.isRemoved());
    json.name("values");
    value(ValueDecoder.building().membersOf(part));
  }

  private void value(@Nullable Object value) throws IOException {
    if (value instanceof Boolean truth) {
      json.value(truth);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.value(number);
    } else if (value instanceof byte[] bytes) {
      json.value(Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof Target.Spawned spawned) {
      value(Map.of("ref", HexFormat.of().toHexDigits(spawned.savedId())));
    } else if (value instanceof Target.Placed placed) {
      value(
          new TreeMap<>(
              placed.part().equals(Placements.ACTOR_PART)
                  ? Map.of("placed", placed.name())
                  : Map.of("placed", placed.name(), "with", placed.part())));
    } else if (value instanceof Map<?, ?> map) {
      map(map);
    } else if (value instanceof List<?> list) {
      json.beginArray();
      for (Object element : list) {
        value(element);
      }
      json.endArray();
    } else {
      json.value(value == null ? null : value.toString());
    }
  }

  /** An object if its keys are text, and else an array of pairs. */
  private void map(Map<?, ?> map) throws IOException {
    if (!map.keySet().stream().allMatch(String.class::isInstance)) {
      value(
          map.entrySet().stream()
              .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
              .toList());
      return;
    }
    json.beginObject();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      json.name((String) entry.getKey());
      value(entry.getValue());
    }
    json.endObject();
  }
}
