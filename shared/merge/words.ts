import { assetOf, inherited, inWords, isAsset, libraryItems, nameOf } from '../collada/asset';
import { CHANNELS, CommonEffect, SHADINGS } from '../collada/effect';
import { linkOf } from '../collada/links';
import { isTransform } from '../collada/stack';
import { toDigits } from '../numbers';
import { DAEDAL } from '../ownership/tools';
import { fitStack, type Step } from '../scene/fit-stack';
import { transpose } from '../scene/matrix';
import type { XmlElement } from '../xml/element';
import { readNumbers } from '../xml/numbers';

/** An asset, or the file itself, as a list of differences or conflicts names it. */
export interface Subject {
  kind: string;
  id?: string;
  name: string;
}

export const subjectOf = (unit: XmlElement): Subject =>
  unit.parent ? { kind: unit.name, id: unit.id, name: nameOf(unit) } : { kind: 'file', name: '' };

/** As in: material Oak. */
export const subjectWords = ({ kind, name }: Subject): string => `${lower(kind)} ${name}`.trim();

export const placeWords = ({ parent }: XmlElement): string =>
  parent && isAsset(parent) ? nameOf(parent) : 'the library';

/** To an artist, what an effect holds belongs to the materials that use it. Ask it of the root. */
export const materialsByEffect = inherited(({ document }) => {
  const users = new Map<XmlElement, XmlElement[]>();
  for (const material of libraryItems(document, 'material')) {
    const url = material.child('instance_effect')?.attribute('url') ?? '';
    const effect = url[0] === '#' && document.withId(url.slice(1)).find(({ name }) => name === 'effect');
    if (effect && !users.get(effect)?.push(material)) users.set(effect, [material]);
  }
  return users;
});

const lower = (name: string) => inWords(name).toLowerCase();

const FACES = /^(lines|linestrips|polygons|polylist|triangles|trifans|tristrips)$/;
const ARRAYS = new Map(Object.entries({ POSITION: 'positions', NORMAL: 'normals', TEXCOORD: 'UVs', COLOR: 'colours' }));

/** What an artist calls the property that the element, or one of its attributes, is part of. */
export function propertyWords(element: XmlElement, attribute?: string): string {
  const lineage = element.lineage();
  const asset = assetOf(element) ?? element.document.root;
  const path = lineage.slice(0, lineage.indexOf(asset)).reverse();
  if (!path.length) return attribute ?? 'contents';
  const extra = path.find(({ name }) => name === 'extra');
  if (extra) return vendorWords(extra, element);
  for (const step of path) {
    const words = stepWords(step, asset);
    if (words) return words;
  }
  return lower(element.name).replace(/^instance /, '');
}

function vendorWords(extra: XmlElement, element: XmlElement): string {
  const profile = (element.closest('technique') ?? extra.child('technique'))?.attribute('profile') ?? 'vendor';
  if (profile === DAEDAL) return 'ownership record';
  const isWhole = element === extra || element.parent === extra;
  return `${profile} ${isWhole ? 'data' : (element.attribute('name') ?? element.attribute('sid') ?? element.name)}`;
}

function stepWords(step: XmlElement, asset: XmlElement): string | undefined {
  const { name, parent } = step;
  const sid = step.attribute('sid') ?? step.attribute('ref');
  if (name === 'contributor') return 'contributors';
  if (parent === asset && asset.name === 'node' && isTransform(name)) return sid ?? name;
  if (parent === asset && asset.name === 'animation' && name !== 'asset') return 'keys';
  if (parent === asset && asset.name === 'image' && name !== 'asset') return 'file';
  if (parent?.name === 'mesh' || parent?.name === 'convex_mesh') return FACES.test(name) ? 'faces' : arrayWords(step);
  if (name === 'skin' || name === 'morph' || name === 'spline') return name;
  if (name === 'instance_material') return `material for ${step.attribute('symbol')}`;
  if (SHADINGS.some((shading) => shading === parent?.name)) return lower(name);
  if (name !== 'newparam' && name !== 'setparam') return undefined;
  return (
    channelFedBy(step, asset) ?? `${step.child('surface') || step.child('sampler2D') ? 'texture' : 'parameter'} ${sid}`
  );
}

function arrayWords(source: XmlElement): string {
  const inputs = source.parent?.children.flatMap((child) => child.all('input')) ?? [];
  const semantic = inputs.find((input) => linkOf(input) === `#${source.id}`)?.attribute('semantic');
  return ARRAYS.get(semantic ?? '') ?? 'mesh';
}

function channelFedBy(param: XmlElement, asset: XmlElement): string | undefined {
  const effect = new CommonEffect(asset);
  return CHANNELS[effect.shading].find((channel) => effect.numbers(channel)?.parent === param);
}

const LONGEST_SHOWN = 200;

/** A value that is short enough to show. A link shows the name of what it leads to. */
export function valueWords(element: XmlElement, attribute?: string): string | undefined {
  const value = attribute ? element.attribute(attribute) : (element.attribute('texture') ?? linkOf(element));
  if (attribute || value) return value?.[0] === '#' ? targetWords(element, value.slice(1)) : value;
  const { children, tail, patch } = element;
  if (element.closest('mesh')) return undefined;
  const pose = element.name === 'matrix' ? poseWords(readNumbers(element)) : undefined;
  if (pose) return pose;
  if (children.length) return children.length === 1 ? valueWords(children[0]) : undefined;
  if (patch?.numbers || tail.end - tail.start > 4 * LONGEST_SHOWN) return undefined;
  const text = element.text.replace(/\s+/g, ' ') || element.attribute('name');
  return text && text.length <= LONGEST_SHOWN ? text : undefined;
}

const POSE: Step[] = [
  { kind: 'translate', values: [0, 0, 0] },
  { kind: 'rotate', values: [0, 0, 1, 0] },
  { kind: 'rotate', values: [0, 1, 0, 0] },
  { kind: 'rotate', values: [1, 0, 0, 0] },
  { kind: 'scale', values: [1, 1, 1] },
];

/** Nobody reads sixteen numbers. Undefined for a matrix that is more than a place, a turn and a size. */
function poseWords(cells: number[]): string | undefined {
  const steps = cells.length === 16 && cells.every(Number.isFinite) ? fitStack(POSE, transpose(cells)) : [];
  if (steps.length !== POSE.length) return undefined;
  const [place, z, y, x, size] = steps.map(({ values }) => values);
  const spell = (values: number[]) => values.map((value) => toDigits(Number(value.toFixed(9)), 5)).join(' ');
  const [turn, scale] = [spell([x[3], y[3], z[3]]), spell(size)];
  const rest = [turn !== '0 0 0' && `rotation ${turn}`, scale !== '1 1 1' && `scale ${scale}`];
  return [`position ${spell(place)}`, ...rest.filter(Boolean)].join(', ');
}

function targetWords({ document }: XmlElement, id: string): string {
  const [target] = document.withId(id);
  return target ? nameOf(target) : `#${id}`;
}
