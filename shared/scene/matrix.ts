/** Sixteen numbers, column by column, as three and WebGL keep them. COLLADA writes them row by row. */
export type Matrix = readonly number[];
export type Vector = [number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function transpose(m: ArrayLike<number>): number[] {
  return [m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]];
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  if (a === IDENTITY) return b;
  return b === IDENTITY ? a : product(a, b, 1, 4);
}

/** As `multiply`, where `b` is written row by row. */
export const multiplyByRows = (a: Matrix, b: Matrix): Matrix => product(a, b, 4, 1);

/** A copy of this holds fractions from the start, and so is never converted. */
const BLANK = Array.from(IDENTITY, () => 0.5);

/** `down` and `across` are the steps through `b` to its next row and its next column. */
function product(a: Matrix, b: Matrix, down: number, across: number): Matrix {
  const result = BLANK.slice();
  for (let to = 0, from = 0; to < 16; to += 4, from += across) {
    const x = b[from], y = b[from + down], z = b[from + 2 * down], w = b[from + 3 * down]; // prettier-ignore
    result[to] = a[0] * x + a[4] * y + a[8] * z + a[12] * w;
    result[to + 1] = a[1] * x + a[5] * y + a[9] * z + a[13] * w;
    result[to + 2] = a[2] * x + a[6] * y + a[10] * z + a[14] * w;
    result[to + 3] = a[3] * x + a[7] * y + a[11] * z + a[15] * w;
  }
  return result;
}

export function translation(x: number, y: number, z: number): Matrix {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
}

export const scaling = (x: number, y: number, z: number): Matrix => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];

/** Spelt out: one array that is not of plain numbers, as `flat` makes, has the engine box those of every matrix. */
export function fromAxes(x: Vector, y: Vector, z: Vector, at: Vector = [0, 0, 0]): Matrix {
  return [x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, at[0], at[1], at[2], 1];
}

export function rotation(axis: Vector, degrees: number): Matrix {
  const [x, y, z] = normalize(axis);
  if (degrees === 0 || (x === 0 && y === 0 && z === 0)) return IDENTITY;
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const t = 1 - cos;
  // prettier-ignore
  return [
    t * x * x + cos, t * x * y + sin * z, t * x * z - sin * y, 0,
    t * x * y - sin * z, t * y * y + cos, t * y * z + sin * x, 0,
    t * x * z + sin * y, t * y * z - sin * x, t * z * z + cos, 0,
    0, 0, 0, 1,
  ];
}

export const column = (m: Matrix, index: number): Vector => [m[4 * index], m[4 * index + 1], m[4 * index + 2]];

/** Negative for a transform that mirrors. */
export const determinant = (m: Matrix): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);

/** The inverse of an affine transform; undefined for one that flattens. */
export function invert(m: Matrix): Matrix | undefined {
  const volume = determinant(m);
  if (!Number.isFinite(1 / volume)) return undefined;
  const [x, y, z, origin] = [0, 1, 2, 3].map((index) => column(m, index));
  const rows = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, 1 / volume));
  const [a, b, c] = rows;
  const along = (axis: number): Vector => [a[axis], b[axis], c[axis]];
  return fromAxes(along(0), along(1), along(2), [-dot(a, origin), -dot(b, origin), -dot(c, origin)]);
}

export function transformPoint(m: Matrix, [x, y, z]: Vector): Vector {
  return [
    m[0] * x + m[4] * y + m[8] * z + m[12],
    m[1] * x + m[5] * y + m[9] * z + m[13],
    m[2] * x + m[6] * y + m[10] * z + m[14],
  ];
}

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

export const subtract = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export const scale = (a: Vector, factor: number): Vector => [a[0] * factor, a[1] * factor, a[2] * factor];

export const length = (a: Vector): number => Math.sqrt(dot(a, a));

/** A zero vector stays zero. */
export const normalize = (a: Vector): Vector => scale(a, 1 / (length(a) || 1));
