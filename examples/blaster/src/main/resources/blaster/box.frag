uniform vec3 u_size;
uniform vec4 u_color;
uniform vec4 u_sky;
uniform int u_finish; // 0 lit, 1 tiled, 2 glowing, 3 outline

varying vec3 v_world;
varying vec3 v_local;
varying vec3 v_face;
varying float v_light;
varying float v_depth;

void main() {
  if (u_finish == 3) {
    vec3 toEdge = 0.5 * u_size - abs(v_local) + v_face;
    if (min(toEdge.x, min(toEdge.y, toEdge.z)) > 0.004 + 0.0012 * v_depth) {
      discard;
    }
  }
  float light = u_finish < 2 ? v_light : 1.0;
  if (u_finish == 1) {
    vec3 tile = floor(v_world * 0.5) * (1.0 - step(0.5, v_face));
    light *= 1.0 - 0.07 * mod(tile.x + tile.y + tile.z, 2.0);
  }
  gl_FragColor = vec4(mix(u_color.rgb * light, u_sky.rgb, min(0.5, v_depth / 160.0)), u_color.a);
}
