import { inWords } from '../collada/asset';
import { frameOf } from '../collada/frame';
import { stackOf } from '../collada/stack';
import { stepIn, unitSymbol } from '../lengths';
import type { TransformKind } from '../scene/types';
import type { XmlElement } from '../xml/element';
import type { Field, NumbersField } from './types';

const XYZ = ['X', 'Y', 'Z'];

/** One field for each element of the node's stack, in the file's order. Before a bare matrix comes what it means. */
export function transformFields(node: XmlElement): Field[] {
  const { meter } = frameOf(node);
  const unit = unitSymbol(meter);
  const step = stepIn(meter);
  const forms: Record<TransformKind, Pick<NumbersField, 'columns' | 'labels' | 'units' | 'step'>> = {
    translate: { columns: 3, labels: XYZ, units: [unit, unit, unit], step },
    rotate: { columns: 4, labels: [...XYZ, ''], units: ['', '', '', '°'], step: 0.5 },
    scale: { columns: 3, labels: XYZ, step: 0.01 },
    matrix: { columns: 4, step: 0.01 },
    lookat: { columns: 3, labels: [...XYZ, ...XYZ, ...XYZ], step },
    skew: { columns: 4, labels: ['', ...XYZ, ...XYZ], units: ['°'], step: 0.1 },
  };
  const stack = stackOf(node);
  const fields = stack.map(({ kind, values, element, sid }): Field => {
    return {
      kind: 'numbers',
      label: sid && sid !== kind ? sid : inWords(kind),
      element: element.key,
      values,
      ...forms[kind],
    };
  });
  return stack.every(({ kind }) => kind === 'matrix') ? [{ kind: 'place', meter }, ...fields] : fields;
}
