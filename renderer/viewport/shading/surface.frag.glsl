in vec3 viewPosition, worldNormal, tint;
uniform mat4 viewMatrix;
uniform bool isOrthographic, isBlinn;
uniform float shininess, opacityOffset;
uniform vec4 opacityWeights;
// The opacities that this pass draws: from the first, and below the second.
uniform vec2 opacityRange;
out vec4 pixel;

// In the view's space, on the side that is seen, whatever the winding says.
vec3 facingNormal() {
  vec3 face = normalize(cross(normalize(dFdx(viewPosition)), normalize(dFdy(viewPosition))));
  if (!(dot(worldNormal, worldNormal) > 1e-8)) return face;
  vec3 normal = normalize(mat3(viewMatrix) * worldNormal);
  return dot(normal, face) < 0.0 ? -normal : normal;
}

vec3 toEye() {
  return isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-viewPosition);
}

vec3 shade();

void main() {
  float opacity = clamp(opacityOffset + dot(opacityWeights, transparent()), 0.0, 1.0);
  pixel = vec4(shade(), opacity);
#ifdef CUT_OUT
  if (opacity < opacityRange.x || opacity >= opacityRange.y) discard;
  if (opacityRange.y > 1.0) pixel.a = 1.0;
#endif
}
