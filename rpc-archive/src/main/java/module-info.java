/** Saves, moving players between servers, and replays. */
@SuppressWarnings("requires-automatic") // fastutil-core has a stable name, but no descriptor.
module dev.ghostline.archive {
  requires transitive dev.ghostline;
  requires it.unimi.dsi.fastutil.core;
  requires static com.google.gson;

  exports dev.ghostline.archive;
  exports dev.ghostline.archive.storage;
}
