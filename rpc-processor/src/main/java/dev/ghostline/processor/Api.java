package dev.ghostline.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** The runtime's types, by name: the runtime is itself compiled with this processor. */
final class Api {
  private static final String ROOT = "dev.ghostline";
  private static final String SPI = ROOT + ".spi";
  private static final String MARSHAL = ROOT + ".marshal";
  private static final String COLLECTION = ROOT + ".collection";

  static final ClassName ACTOR = ClassName.get(ROOT, "Actor");
  static final ClassName ACTOR_COMPONENT = ClassName.get(ROOT, "ActorComponent");
  static final ClassName NETWORKED = ClassName.get(ROOT, "Networked");
  static final ClassName AUDIENCE = ClassName.get(ROOT, "Audience");
  static final ClassName PLAYER_CONTROLLER = ClassName.get(ROOT, "PlayerController");
  static final ClassName RPC_CONTEXT = ClassName.get(ROOT, "RpcContext");

  static final ClassName NET_LIST = ClassName.get(COLLECTION, "NetList");
  static final ClassName NET_MAP = ClassName.get(COLLECTION, "NetMap");
  static final ClassName NET_SET = ClassName.get(COLLECTION, "NetSet");
  static final Set<TypeName> NET_COLLECTIONS = Set.of(NET_LIST, NET_MAP, NET_SET);

  static final ClassName IN_PLACE_MARSHALER = ClassName.get(MARSHAL, "InPlaceMarshaler");
  static final ClassName MARSHALER = ClassName.get(MARSHAL, "Marshaler");
  static final ClassName QUANTIZER = ClassName.get(MARSHAL, "Quantizer");

  static final ClassName CALL_SINK = ClassName.get(SPI, "CallSink");
  static final ClassName CODEC = ClassName.get(SPI, "Codec");
  static final ClassName CODECS = ClassName.get(SPI, "Codecs");
  static final ClassName GENERATED_TYPES = ClassName.get(SPI, "GeneratedTypes");
  static final ClassName HELD = ClassName.get(SPI, "Held");
  static final ClassName INCOMING_CALL = ClassName.get(SPI, "IncomingCall");
  static final ClassName NET_OBJECT = ClassName.get(SPI, "NetObject");
  static final ClassName NET_TYPE = ClassName.get(SPI, "NetType");
  static final ClassName PROPERTY = ClassName.get(SPI, "Property");
  static final ClassName RECORD_CODEC = ClassName.get(SPI, "RecordCodec");
  static final ClassName RPC_METHOD = ClassName.get(SPI, "RpcMethod");
  static final ClassName WIRE_READER = ClassName.get(SPI, "WireReader");
  static final ClassName WIRE_WRITER = ClassName.get(SPI, "WireWriter");

  static final TypeName LIST_OF_CODECS =
      ParameterizedTypeName.get(
          ClassName.get(List.class),
          ParameterizedTypeName.get(CODEC, WildcardTypeName.subtypeOf(Object.class)));

  /** As {@code RpcMethod.LANES}. */
  static final int LANES = 8;

  /** As {@code Codecs.NO_MAX_LENGTH}. */
  static final int NO_MAX_LENGTH = -1;

  private Api() {}

  /** The class that is generated for a {@code @NetClass}, where {@code NetType.of} looks for it. */
  static ClassName netTypeOf(TypeElement netClass) {
    ClassName name = ClassName.get(netClass);
    return ClassName.get(name.packageName(), String.join("$", name.simpleNames()) + "$$Net");
  }
}
