package dev.ghostline.browser.internal.substitute;

/** The base of all addresses. */
public abstract class BrowserSocketAddress {}
