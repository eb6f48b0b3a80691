// A shape is a list of patches, each a grid of { position, normal, uv }. Z is up.

const add = (a, b) => a.map((value, axis) => value + b[axis]);
const times = (a, factor) => a.map((value) => value * factor);
const minus = (a, b) => add(a, times(b, -1));
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const unit = (a) => times(a, 1 / Math.hypot(...a));

export const radians = (degrees) => (degrees * Math.PI) / 180;
export const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** Samples `make` from 0 to 1, both ends included. */
export const curve = (steps, make) => range(steps + 1, (i) => make(i / steps));
export const polar = (radius, degrees, z) => [
  radius * Math.cos(radians(degrees)),
  radius * Math.sin(radians(degrees)),
  z,
];
export const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));

export function bezier(points, t) {
  if (points.length === 1) return points[0];
  const between = points.slice(1).map((point, i) => add(times(points[i], 1 - t), times(point, t)));
  return bezier(between, t);
}

/** A smooth patch through rows of points. If `closed`, each row ends where it starts. */
export function patch(rows, closed = false) {
  const last = rows[0].length - 1;
  return rows.map((row, j) =>
    row.map((position, i) => {
      const along = minus(row[i + 1] ?? row[closed ? 1 : i], row[i - 1] ?? row[closed ? last - 1 : i]);
      const up = minus((rows[j + 1] ?? row)[i], (rows[j - 1] ?? row)[i]);
      return { position, normal: unit(cross(along, up)), uv: [i / last, j / (rows.length - 1)] };
    }),
  );
}

/** Turns "radius,height" profiles, listed from the bottom outwards, about Z. Each starts at a sharp edge. */
export const lathe = (sides, ...profiles) =>
  profiles.map((profile) =>
    patch(
      pairs(profile).map(([radius, z]) => curve(sides, (t) => polar(radius || 1e-4, 360 * t, z))),
      true,
    ),
  );

/** `side` is any direction that the path never takes; `radius` may be a function of the way along it. */
export function tube(path, radius, side, sides = 8) {
  const rings = path.map((centre, i) => {
    const ahead = unit(minus(path[i + 1] ?? centre, path[i - 1] ?? centre));
    const y = unit(cross(ahead, side));
    const x = cross(y, ahead);
    const size = typeof radius === 'function' ? radius(i / (path.length - 1)) : radius;
    return curve(sides, (t) => {
      const [u, v] = polar(size, 360 * t);
      return add(centre, add(times(x, u), times(y, v)));
    });
  });
  return [patch(rings, true)];
}

export function box(min, max) {
  return range(6, (face) => {
    const [axis, far] = [face >> 1, face & 1];
    const [u, v] = far ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
    const corner = (s, t) => (far ? max : min).with(u, [min, max][s][u]).with(v, [min, max][t][v]);
    return patch(range(2, (t) => range(2, (s) => corner(s, t))));
  });
}

export const mapVertices = (shape, change) =>
  shape.map((rows) => rows.map((row) => row.map((vertex) => ({ ...vertex, ...change(vertex) }))));

export const moved = (shape, offset) => mapVertices(shape, ({ position }) => ({ position: add(position, offset) }));
export const textured = (shape, uvAt) => mapVertices(shape, ({ position }) => ({ uv: uvAt(position) }));
