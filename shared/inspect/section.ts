import { nameOf } from '../collada/asset';
import type { EditContext } from '../edits/edit';
import { ownerOf } from '../ownership/owner';
import type { Key } from '../xml/key';
import type { XmlElement } from '../xml/element';
import { readNumbers } from '../xml/numbers';
import type { ColorField, Fact, Field, NumbersField, Section } from './types';

export interface MeshFacts {
  triangles: number;
  lines: number;
  points: number;
  vertices: number;
  uvSets: number;
  colorSets: number;
  size?: number[];
}

export interface Inspection extends Pick<EditContext, 'assets' | 'users'> {
  /** Of the meshes that have been built. */
  meshFacts: ReadonlyMap<Key, MeshFacts>;
}

export const fact = (label: string, value: string | number, link?: XmlElement): Fact => ({
  kind: 'fact',
  label,
  value: typeof value === 'number' ? value.toLocaleString('en') : value,
  link: link?.key,
});

/** The element's numbers; `fallback` gives their count, and stands in for those that cannot be read. */
export function valuesOf(element: XmlElement, fallback: readonly number[]): number[] {
  const written = readNumbers(element);
  return fallback.map((value, at) => (Number.isFinite(written[at]) ? written[at] : value));
}

export function numberField(label: string, element: XmlElement, options: Partial<NumbersField> = {}): NumbersField {
  return {
    kind: 'numbers',
    label,
    element: element.key,
    values: valuesOf(element, [0]),
    columns: 1,
    step: 0.01,
    ...options,
  };
}

export function colorField(label: string, element: XmlElement): ColorField {
  const count = readNumbers(element).length === 3 ? 3 : 4;
  return { kind: 'color', label, element: element.key, values: valuesOf(element, [0, 0, 0, 1].slice(0, count)) };
}

/** A section whose fields lie in an asset of their own. */
export function assetSection(
  { assets, users }: Inspection,
  title: string,
  asset: XmlElement,
  fields: Field[],
): Section {
  const readOnly = !assets.own.includes(asset.document);
  return {
    title,
    asset: { key: asset.key, name: nameOf(asset), owner: ownerOf(asset), readOnly },
    users: users.appearances(asset),
    fields,
  };
}
