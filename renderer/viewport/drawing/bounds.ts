import { Box3, Vector3 } from 'three';
import { emptyBox, enclose } from '../../../shared/scene/bounds';
import type { Matrix } from '../../../shared/scene/matrix';
import type { Box, MeshPart } from '../../../shared/scene/types';

/** Lines that make the whole this many times larger than its faces are strays, which CAD exports often have. */
const STRAY = 4;

interface Bounded {
  glyph?: string;
  parts: MeshPart[];
  matrix: Matrix;
  local: Box;
}

export function boxOf(parts: MeshPart[]): Box {
  const box = emptyBox();
  for (const { positions } of parts) enclose(box, positions);
  return box;
}

/** What to frame: surfaces and placeholders, or where there are none, the markers. */
export function boundsOf(drawables: readonly Bounded[]): Box3 {
  const solid = drawables.filter(({ glyph }) => !glyph || glyph === 'missing');
  const whole = new Box3();
  for (const { local, matrix } of solid.length ? solid : drawables) encloseBox(whole, local, matrix);
  const faces = new Box3();
  const isEnough = () => STRAY * diagonal(faces) >= diagonal(whole);
  for (const { glyph, parts, matrix, local } of solid) {
    const faced = parts.filter(({ mode }) => mode === 'triangles');
    if (glyph || faced.length === parts.length) encloseBox(faces, local, matrix);
    else if (faced.length) encloseBox(faces, boxOf(faced), matrix);
    if (isEnough()) return whole;
  }
  return diagonal(faces) > 0 ? faces : whole;
}

const diagonal = (box: Box3): number => box.getSize(new Vector3()).length();

/** Grows `into` to hold the transformed box. Arvo's method: each column adds the lesser and the greater of two products. */
export function encloseBox(into: Box3, { min, max }: Box, m: Matrix): Box3 {
  for (let row = 0; row < 3; row++) {
    let low = m[12 + row];
    let high = low;
    for (let axis = 0; axis < 3; axis++) {
      const cell = m[4 * axis + row];
      low += cell * (cell < 0 ? max[axis] : min[axis]);
      high += cell * (cell < 0 ? min[axis] : max[axis]);
    }
    if (low < into.min.getComponent(row)) into.min.setComponent(row, low);
    if (high > into.max.getComponent(row)) into.max.setComponent(row, high);
  }
  return into;
}
