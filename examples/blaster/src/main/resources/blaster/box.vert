attribute vec3 a_position;
attribute vec3 a_normal;

uniform mat4 u_camera;
uniform vec3 u_center;
uniform vec4 u_rotation;
uniform vec3 u_size;

varying vec3 v_world;
varying vec3 v_local;
varying vec3 v_face;
varying float v_light;
varying float v_depth;

vec3 rotate(vec3 v) {
  return v + 2.0 * cross(u_rotation.xyz, cross(u_rotation.xyz, v) + u_rotation.w * v);
}

void main() {
  v_local = a_position * u_size;
  v_world = u_center + rotate(v_local);
  v_face = abs(a_normal);
  v_light = 0.78 + 0.28 * dot(rotate(a_normal), vec3(0.48, 0.83, 0.28));
  gl_Position = u_camera * vec4(v_world, 1.0);
  v_depth = gl_Position.w;
}
