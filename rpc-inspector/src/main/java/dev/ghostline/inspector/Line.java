package dev.ghostline.inspector;

import org.jspecify.annotations.Nullable;

/**
 * One method or property on one class: the finest thing that traffic is counted by.
 *
 * @param index its place in each {@link Account}
 * @param type the class of the instance; null where that was not known
 * @param next another line with the same member, on another class
 */
record Line(
    int index,
    @Nullable Class<?> type,
    String className,
    String name,
    boolean isCall,
    @Nullable Line next) {}
