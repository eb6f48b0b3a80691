// Eight squares to a tile. Red grows with U and green with V, so flips and seams show.
vec3 shade() {
  vec2 squares = diffuseUv * 8.0, blur = max(fwidth(squares), 1e-5);
  vec2 wave = clamp((abs(fract(squares * 0.5 - 0.25) - 0.5) - 0.25) * 4.0 / blur, -1.0, 1.0) * clamp(2.0 - 2.0 * blur, 0.0, 1.0);
  vec3 color = mix(vec3(fract(diffuseUv), 0.6), vec3(0.85), 0.5) * (0.78 + 0.22 * wave.x * wave.y);
  return color * (0.6 + 0.4 * max(dot(facingNormal(), toEye()), 0.0));
}
