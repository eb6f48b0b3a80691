// In fine cells, from a crossing of two coarse lines near the middle.
in vec2 cell;
// From -1 to 1 across the sheet.
in vec2 spread;
uniform vec2 origin;
uniform float fineOpacity;
uniform vec3 lineColor, uColor, vColor;
out vec4 pixel;

// Lines fade before they come close enough to shimmer.
float lines(vec2 at) {
  vec2 width = fwidth(at);
  vec2 cover = (1.0 - min(abs(fract(at - 0.5) - 0.5) / width, 1.0)) * (1.0 - smoothstep(0.1, 0.4, width));
  return max(cover.x, cover.y);
}

void main() {
  pixel = vec4(lineColor, 0.13 * max(fineOpacity * lines(cell), lines(cell / 10.0)));
  vec2 axis = 1.0 - min(abs(cell + origin) / fwidth(cell), 1.0);
  if (axis.y > 0.0) pixel = vec4(uColor, 0.6 * axis.y);
  if (axis.x > axis.y) pixel = vec4(vColor, 0.6 * axis.x);
  pixel.a *= 1.0 - smoothstep(0.1, 1.0, length(spread));
}
