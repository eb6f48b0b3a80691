import type { Assets } from '../collada/assets';
import { partsOf } from '../collada/pointers';
import { countAttribute, semanticOf } from '../collada/source';
import { column, length, transformPoint, type Matrix } from '../scene/matrix';
import { holdNumbers, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { numberList, readFloats } from '../xml/numbers';

const DIRECTIONS = /NORMAL$|TANGENT$/;

/** Puts a mesh in another unit and up axis. The matrix only turns and scales evenly. */
export function* convertGeometry(assets: Assets, geometry: XmlElement, matrix: Matrix): Steps {
  const done = new Set<XmlElement>();
  for (const input of partsOf(geometry).filter(({ name }) => name === 'input')) {
    const semantic = semanticOf(input);
    const isPoint =
      semantic === 'POSITION' || (semantic.endsWith('_TANGENT') && input.parent?.name === 'control_vertices');
    const source = assets.resolve(input, undefined, ['source']);
    const [array, accessor] = [source?.child('float_array'), source?.child('technique_common', 'accessor')];
    const stride = countAttribute(accessor, 'stride') ?? 1;
    if (!array || done.has(array) || stride < 3 || !(isPoint || DIRECTIONS.test(semantic))) continue;
    done.add(array);
    const factor = isPoint ? 1 : 1 / length(column(matrix, 0));
    const numbers = Float32Array.from(readFloats(numberList(array), countAttribute(array, 'count') ?? 0));
    for (let at = countAttribute(accessor, 'offset') ?? 0; at + 3 <= numbers.length; at += stride) {
      const moved = transformPoint(matrix, [numbers[at], numbers[at + 1], numbers[at + 2]]);
      for (let axis = 0; axis < 3; axis++) numbers[at + axis] = moved[axis] * factor + 0;
    }
    yield* holdNumbers(array, numbers);
  }
}
