package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** The runtime's types, by name: the runtime is itself compiled with this processor. */
public final class Api {
  private static final String ROOT = "dev.ghostline";
  private static final String SPI = ROOT + ".spi";
  private static final String MARSHAL = ROOT + ".marshal";
  private static final String COLLECTION = ROOT + ".collection";

  public static final ClassName ACTOR = ClassName.get(ROOT, "Actor");
  static final ClassName ACTOR_COMPONENT = ClassName.get(ROOT, "ActorComponent");
  static final ClassName NETWORKED = ClassName.get(ROOT, "Networked");
  public static final ClassName AUDIENCE = ClassName.get(ROOT, "Audience");
  public static final ClassName PLAYER_CONTROLLER = ClassName.get(ROOT, "PlayerController");
  public static final ClassName RPC_CONTEXT = ClassName.get(ROOT, "RpcContext");

  static final ClassName NET_LIST = ClassName.get(COLLECTION, "NetList");
  static final ClassName NET_MAP = ClassName.get(COLLECTION, "NetMap");
  static final ClassName NET_SET = ClassName.get(COLLECTION, "NetSet");
  public static final ClassName NET_BYTES = ClassName.get(COLLECTION, "NetBytes");
  public static final Set<TypeName> NET_COLLECTIONS = Set.of(NET_LIST, NET_MAP, NET_SET, NET_BYTES);

  public static final ClassName IN_PLACE_MARSHALER = ClassName.get(MARSHAL, "InPlaceMarshaler");
  public static final ClassName MARSHALER = ClassName.get(MARSHAL, "Marshaler");
  public static final ClassName QUANTIZER = ClassName.get(MARSHAL, "Quantizer");

  public static final ClassName CALL_SINK = ClassName.get(SPI, "CallSink");
  public static final ClassName CODEC = ClassName.get(SPI, "Codec");
  public static final ClassName CODECS = ClassName.get(SPI, "Codecs");
  public static final ClassName GENERATED_TYPES = ClassName.get(SPI, "GeneratedTypes");
  public static final ClassName HELD = ClassName.get(SPI, "Held");
  public static final ClassName INCOMING_CALL = ClassName.get(SPI, "IncomingCall");
  public static final ClassName NET_OBJECT = ClassName.get(SPI, "NetObject");
  public static final ClassName NET_TYPE = ClassName.get(SPI, "NetType");
  public static final ClassName PROPERTY = ClassName.get(SPI, "Property");
  public static final ClassName RECORD_CODEC = ClassName.get(SPI, "RecordCodec");
  public static final ClassName RPC_METHOD = ClassName.get(SPI, "RpcMethod");
  public static final ClassName WIRE_READER = ClassName.get(SPI, "WireReader");
  public static final ClassName WIRE_WRITER = ClassName.get(SPI, "WireWriter");

  public static final TypeName LIST_OF_CODECS =
      ParameterizedTypeName.get(
          ClassName.get(List.class),
          ParameterizedTypeName.get(CODEC, WildcardTypeName.subtypeOf(Object.class)));

  /** As {@code RpcMethod.LANES}. */
  static final int LANES = 8;

  /** As {@code Codecs.NO_MAX_LENGTH}. */
  public static final int NO_MAX_LENGTH = -1;

  /** The public static method that registers a class's stubs without reflection. */
  public static final String LOAD = "load";

  private Api() {}

  /** The class that is generated for a {@code @NetClass}, where {@code NetType.of} looks for it. */
  public static ClassName netTypeOf(TypeElement netClass) {
    ClassName name = ClassName.get(netClass);
    return ClassName.get(name.packageName(), String.join("$", name.simpleNames()) + "$$Net");
  }
}
