in vec3 normal;
in vec4 color;
uniform float pointSize;
out vec3 viewPosition, worldNormal, tint;

void main() {
  mat4x3 m = instanceMatrix();
  vec4 seen = viewMatrix * vec4(m * vec4(position, 1.0), 1.0);
  viewPosition = seen.xyz;
  // Normals go through the cofactors, whose sign a mirror reverses. Dividing first keeps small scales from vanishing.
  mat3 axes = mat3(m) / max(length(m[0]), max(length(m[1]), length(m[2])));
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  vec3 turned = cofactors * normal * (determinant(axes) < 0.0 ? -1.0 : 1.0);
  worldNormal = turned / max(length(turned), 1e-20);
#ifdef HAS_COLORS
  tint = color.rgb;
#else
  tint = vec3(1.0);
#endif
  placeTextures();
  gl_PointSize = pointSize;
  gl_Position = projectionMatrix * seen;
}
