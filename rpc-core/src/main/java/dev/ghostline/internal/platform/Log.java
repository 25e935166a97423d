package dev.ghostline.internal.platform;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one way to SLF4J. Each {@code {}} in a format takes an argument, and a last one that is left
 * over may be an exception. Any thread.
 */
public final class Log {
  /** The core's. */
  public static final Log CORE = new Log(LoggerFactory.getLogger("dev.ghostline"));

  private final Logger logger;

  private Log(Logger logger) {
    this.logger = logger;
  }

  public static Log of(Class<?> source) {
    return new Log(LoggerFactory.getLogger(source));
  }

  public boolean isInfoEnabled() {
    return logger.isInfoEnabled();
  }

  public void debug(String format, Object... arguments) {
    logger.debug(format, arguments);
  }

  public void info(String format, Object... arguments) {
    logger.info(format, arguments);
  }

  public void warn(String format, Object... arguments) {
    logger.warn(format, arguments);
  }

  public void error(String format, Object... arguments) {
    logger.error(format, arguments);
  }
}
