package dev.ghostline.internal.client;

/** A subsystem that a client's world keeps when its player moves to another server. */
public interface OutlastsTransfer {}
