/** Saves, moving players between servers, and replays. */
module dev.ghostline.archive {
  requires transitive dev.ghostline;
  requires static com.google.gson;

  exports dev.ghostline.archive;
  exports dev.ghostline.archive.storage;
}
