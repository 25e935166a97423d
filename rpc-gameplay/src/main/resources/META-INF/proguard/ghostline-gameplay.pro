# JOML's extensions for Kotlin name a runtime that a Java game lacks.
-dontwarn org.joml.*Kt

# JOML looks before it uses Unsafe, of which Android has only a part.
-dontwarn org.joml.MemUtil$MemUtilUnsafe
