// COLLADA's equations as they are written: no gamma, and no division by pi.
uniform vec3 ambientLight;
uniform int lightCount;
// Colour and falloff exponent; position, and whether it has one; Z axis and the cone's cosine; attenuation.
uniform mat4 lights[MAX_LIGHTS];

vec3 shade() {
  vec3 normal = facingNormal(), eye = toEye(), scattered = vec3(0.0), reflected = vec3(0.0);
  for (int at = 0; at < lightCount; at++) {
    mat4 light = lights[at];
    vec3 axis = mat3(viewMatrix) * light[2].xyz, toLight = axis, color = light[0].rgb;
    if (light[1].w > 0.0) {
      toLight = (viewMatrix * light[1]).xyz - viewPosition;
      float away = length(toLight);
      toLight /= away;
      color /= max(dot(light[3].xyz, vec3(1.0, away, away * away)), 1e-6);
      float aim = dot(toLight, axis);
      color *= step(light[2].w, aim) * pow(max(aim, 1e-6), light[0].w);
    }
    float facing = dot(normal, toLight);
    if (facing <= 0.0) continue;
    float aligned = isBlinn ? dot(normal, normalize(toLight + eye)) : dot(reflect(-toLight, normal), eye);
    scattered += color * facing;
    reflected += color * pow(max(aligned, 1e-6), shininess);
  }
  return emission().rgb + ambient().rgb * ambientLight + diffuse().rgb * tint * scattered + specular().rgb * reflected;
}
