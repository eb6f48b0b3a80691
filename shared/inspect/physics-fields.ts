import { frameOf } from '../collada/frame';
import type { Reading } from '../collada/reading';
import { nameOf } from '../collada/asset';
import { materialChoices } from '../edits/physics-values';
import { unitSymbol } from '../lengths';
import { materialAt } from '../physics/body';
import { AXES, NO_MATERIAL, SWITCH } from '../physics/forms';
import { poseOf } from '../physics/shape';
import { anglesOf } from '../physics/shape-markup';
import { column, IDENTITY } from '../scene/matrix';
import type { XmlElement } from '../xml/element';
import { fact } from './section';
import type { ActionField, Field, NumbersField, TextField } from './types';

type Options = Partial<NumbersField> & { unit?: string };

/** Lengths in the element's unit, at about a centimetre for each pixel. */
export function lengths(element: XmlElement, per = ''): { unit: string; step: number } {
  const { meter } = frameOf(element);
  const symbol = unitSymbol(meter);
  return { unit: symbol && symbol + per, step: 10 ** Math.floor(Math.log10(0.01 / meter) + 1e-9) };
}

export function numbers(
  label: string,
  element: XmlElement,
  values: number[],
  { unit, ...options }: Options,
): NumbersField {
  const labels = values.length === 3 ? AXES : undefined;
  const units = unit ? values.map(() => unit) : undefined;
  return {
    kind: 'numbers',
    label,
    element: element.key,
    values,
    columns: values.length,
    labels,
    units,
    step: 0.01,
    ...options,
  };
}

/** A value that the file may leave out. `path` leads to it from the element. */
export const optional = (label: string, element: XmlElement, path: string, values: number[], options: Options = {}) =>
  numbers(label, element, values, {
    ...options,
    edit: { kind: 'setPhysicsNumbers', element: element.key, path, values },
  });

export const yesOrNo = (label: string, { key }: XmlElement, path: string, isOn: boolean): TextField => ({
  kind: 'text',
  label,
  options: SWITCH,
  edit: { kind: 'setPhysicsSwitch', element: key, path, value: SWITCH[isOn ? 0 : 1] },
});

export const removal = (label: string, { key }: XmlElement): ActionField => ({
  kind: 'action',
  label,
  edit: { kind: 'removePhysics', element: key },
});

/** `holder` has the transforms, and `element` is what the edit names. */
export function poseFields(
  element: XmlElement,
  holder: XmlElement | undefined,
  labels = ['Position', 'Rotation'],
): Field[] {
  const pose = holder ? poseOf(holder) : IDENTITY;
  const field = (label: string, part: 'position' | 'rotation', values: number[], options: Options) =>
    numbers(label, element, values, {
      ...options,
      edit: { kind: 'setPhysicsPose', element: element.key, part, values },
    });
  return [
    field(labels[0], 'position', column(pose, 3), lengths(element)),
    field(labels[1], 'rotation', anglesOf(pose), { unit: '°', step: 0.5 }),
  ];
}

/** The choice of a material, and a link to the one that `holder` gives. */
export function materialChoice(reading: Reading, element: XmlElement, holder: XmlElement | undefined): Field[] {
  const choices = materialChoices(reading.assets);
  const material = materialAt(reading, holder);
  const value = [...choices].find(([, each]) => each === material)?.[0] ?? (material ? nameOf(material) : NO_MATERIAL);
  const edit = { kind: 'setPhysicsMaterial', element: element.key, value } as const;
  const choice: Field = {
    kind: 'text',
    label: element.name === 'shape' ? 'Own material' : 'Material',
    options: [NO_MATERIAL, ...choices.keys()],
    edit,
  };
  return material && element.name === 'shape' ? [choice, fact('Its values', nameOf(material), material)] : [choice];
}
