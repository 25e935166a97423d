# Netty reaches these fields by name, through field updaters, var handles and Unsafe.
-keepclassmembers class io.netty.** { volatile <fields>; }
-keepclassmembers class io.netty.util.internal.shaded.org.jctools.** {
  *** consumerIndex;
  *** consumerNode;
}

# Calls of var handles name these in their descriptors, where ProGuard does not rename them.
-keepnames class io.netty.util.internal.shaded.org.jctools.queues.varhandle.**
-keepnames class io.netty.util.internal.RefCnt
-keepnames class io.netty.util.ReferenceCounted

# Its leak detector does not start unless it finds these methods by name.
-keepclassmembers class io.netty.buffer.AbstractByteBufAllocator { *** toLeakAwareBuffer(...); }
-keepclassmembers class io.netty.buffer.AdvancedLeakAwareByteBuf {
  *** touch(...);
  *** recordLeakNonRefCountingOperation(...);
}
-keepclassmembers class io.netty.util.ReferenceCountUtil { *** touch(...); }

# Looked up as a method handle, where the runtime has no fences.
-keepclassmembers class io.netty.util.concurrent.ConcurrentSkipListIntObjMultimap {
  *** acquireFenceFallback();
}

# It fails to link without the optional epoll jar, so it must not be merged into its caller.
-keep,allowshrinking,allowobfuscation class dev.ghostline.netty.EpollBackend { *; }

# Epoll is optional, and Netty looks before it uses a logger, a profiler or a later JDK's API.
-dontwarn io.netty.**

# ProGuard's optimizer stops at this class unless Log4j is there.
-keep,allowshrinking,allowobfuscation class io.netty.util.internal.logging.Log4J2Logger* { *; }
