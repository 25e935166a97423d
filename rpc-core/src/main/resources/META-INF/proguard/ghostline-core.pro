# EnumMap finds an enum's constants by calling values() reflectively.
-keepclassmembers enum dev.ghostline.** { public static **[] values(); }

# These may fail to link, so an optimizer must not merge them into the classes that expect that.
-keep,allowshrinking,allowobfuscation @dev.ghostline.internal.platform.JvmOnly class * { *; }
-keep,allowshrinking,allowobfuscation class dev.ghostline.internal.platform.Curve25519$BouncyCastle { *; }

# ProGuard cannot resolve the calls of a VarHandle.
-dontwarn dev.ghostline.internal.platform.Words$ByVarHandle

# Only the first release's stubs come here, and Android lacks this reflection.
-dontwarn dev.ghostline.spi.LegacyStubs*

# Optional. Where it is there, parts that Ghostline never uses name JNDI, which Android lacks.
-dontwarn org.bouncycastle.**
