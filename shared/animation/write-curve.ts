import type { Assets } from '../collada/assets';
import { ensure, freeId, insert } from '../collada/insert';
import { versionOf } from '../collada/root';
import { countAttribute, inputOf } from '../collada/source';
import { stridedSource } from '../collada/source-markup';
import { fragmentUri } from '../collada/uri';
import { copyTo, insertAt, setAttribute, setNumbers, setText, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { tag, textTag, type Markup } from '../xml/markup';
import { readNumbers } from '../xml/numbers';
import { LINEAR } from './handles';
import { infinityOf } from './read-curve';
import { INTERPOLATIONS, type Behaviour, type Curve } from './types';

/** What one input of a sampler holds. */
interface Column {
  semantic: string;
  items: Float64Array | string[];
  stride: number;
  params: Markup[];
}

const param = (name: string, type = 'float') => tag('param', { name, type });

/** `members` name the values. A matrix has none. */
function columnsOf(
  { width, times, values, modes, tangents, tensions }: Curve,
  members: readonly string[] = [],
): Column[] {
  const numbered = (count: number) => Array.from({ length: count }, (_, at) => param(members[at] ?? 'X'));
  const pairs = (stride: number) => Array.from({ length: stride }, (_, at) => param('XY'[at % 2]));
  const output = width === 16 ? [param('TRANSFORM', 'float4x4')] : numbered(width);
  const names = Array.from(modes, (mode) => INTERPOLATIONS[mode]);
  const sides = tangents
    ? (['in', 'out'] as const).map((side) => ({
        semantic: `${side.toUpperCase()}_TANGENT`,
        items: tangents[side],
        stride: tangents.stride,
        params: pairs(tangents.stride),
      }))
    : [];
  return [
    { semantic: 'INPUT', items: times, stride: 1, params: [param('TIME')] },
    { semantic: 'OUTPUT', items: values, stride: width, params: output },
    { semantic: 'INTERPOLATION', items: names, stride: 1, params: [param('INTERPOLATION', 'name')] },
    ...sides,
    ...(tensions ? [{ semantic: 'TENSION', items: tensions, stride: 1, params: [param('TENSION')] }] : []),
  ];
}

function sourceTag(document: XmlDocument, stem: string, { semantic, items, stride, params }: Column): Markup {
  const id = freeId(document, `${stem}-${semantic.toLowerCase()}`);
  return stridedSource(id, freeId(document, `${id}-array`), items, stride, params);
}

const inputTag = ({ semantic }: Column, source: Markup) =>
  tag('input', { semantic, source: fragmentUri(String(source.attributes.id)) });

/** A new `<animation>` at the end of the library, with one channel. */
export function* addAnimation(
  assets: Assets,
  document: XmlDocument,
  address: string,
  curve: Curve,
  members?: string[],
): Steps<XmlElement> {
  const id = freeId(document, `${address.replace(/\W+/g, '-').replace(/-$/, '')}-animation`);
  const columns = columnsOf(curve, members);
  const sources = columns.map((column) => sourceTag(document, id, column));
  const sampler = freeId(document, `${id}-sampler`);
  const animation = yield* insert(
    yield* ensure(document.root, 'library_animations'),
    tag('animation', { id }, [
      ...sources,
      tag(
        'sampler',
        { id: sampler },
        columns.map((column, at) => inputTag(column, sources[at])),
      ),
      tag('channel', { source: fragmentUri(sampler), target: address }),
    ]),
  );
  for (const each of animation.all('sampler'))
    yield* writeBehaviours(assets, each, { before: 'CONSTANT', after: 'CONSTANT' }, curve);
  return animation;
}

/**
 * Rewrites only the arrays that differ from `old`, which is what the sampler holds now. Whoever writes many curves
 * can spare a search for each source with `mayBeShared`.
 */
export function* writeCurve(
  assets: Assets,
  sampler: XmlElement,
  old: Curve,
  curve: Curve,
  mayBeShared: (source: XmlElement) => boolean = () => true,
): Steps {
  const before = columnsOf(old);
  for (const column of columnsOf(curve)) {
    const input = inputOf(sampler, column.semantic);
    const was = before.find(({ semantic }) => semantic === column.semantic)?.items;
    const isSame = was?.length === column.items.length && was.every((item, at) => Object.is(item, column.items[at]));
    const goesUnsaid = !input && column.semantic === 'INTERPOLATION' && curve.modes.every((mode) => mode === LINEAR);
    if (isSame || goesUnsaid) continue;
    const source = input && assets.resolve(input, undefined, ['source']);
    if (source && isPlain(source, column) && !(mayBeShared(source) && isShared(assets, input, source)))
      yield* rewrite(source, column);
    else yield* addSource(sampler, column, input, source);
  }
  yield* writeBehaviours(assets, sampler, old, curve);
}

const arrayOf = (source: XmlElement) => source.children.find(({ name }) => name.endsWith('_array'));
const accessorOf = (source: XmlElement) => source.child('technique_common', 'accessor');

/** Whether its own array holds the items and nothing else. */
function isPlain(source: XmlElement, { stride, items }: Column): boolean {
  const [array, accessor] = [arrayOf(source), accessorOf(source)];
  if (!array || array.name !== (Array.isArray(items) ? 'Name_array' : 'float_array')) return false;
  return !accessor || (!countAttribute(accessor, 'offset') && (countAttribute(accessor, 'stride') ?? 1) === stride);
}

/** Curves with the same times often share them. */
function isShared(assets: Assets, input: XmlElement, source: XmlElement): boolean {
  const array = arrayOf(source);
  const near = (source.closest('library_animations') ?? source.document.root).subtree();
  const readsArray = (accessor: XmlElement) => accessor !== accessorOf(source) && assets.resolve(accessor) === array;
  return near.some((each) =>
    each.name === 'input'
      ? each !== input && assets.resolve(each, undefined, ['source']) === source
      : each.name === 'accessor' && readsArray(each),
  );
}

function* rewrite(source: XmlElement, { items, stride }: Column): Steps {
  const [array, accessor] = [arrayOf(source), accessorOf(source)];
  if (!array) return;
  yield* Array.isArray(items) ? setText(array, items.join(' ')) : setNumbers(array, [...items]);
  if (countAttribute(array, 'count') !== items.length) yield* setAttribute(array, 'count', String(items.length));
  if (accessor && countAttribute(accessor, 'count') !== items.length / stride)
    yield* setAttribute(accessor, 'count', String(items.length / stride));
}

function* addSource(sampler: XmlElement, column: Column, input?: XmlElement, old?: XmlElement): Steps {
  const animation = sampler.parent ?? sampler;
  const markup = sourceTag(sampler.document, sampler.id ?? 'curve', column);
  const source = yield* insertAt(
    animation,
    animation.children.findIndex(({ name }) => name === 'sampler'),
    markup,
  );
  if (input) yield* setAttribute(input, 'source', fragmentUri(source.id ?? ''));
  else yield* insert(sampler, inputTag(column, markup));
  // Maya keeps a curve's behaviours with its times.
  for (const technique of old?.all('technique') ?? []) yield* copyTo(source, source.children.length, technique);
}

type Ends = Pick<Curve, 'before' | 'after'>;

function* writeBehaviours(assets: Assets, sampler: XmlElement, old: Ends, ends: Ends): Steps {
  if (old.before !== ends.before) yield* writeBehaviour(assets, sampler, 'pre', ends.before);
  if (old.after !== ends.after) yield* writeBehaviour(assets, sampler, 'post', ends.after);
}

/** COLLADA 1.4 has no word for them, so there they are written as Maya does. */
function* writeBehaviour(assets: Assets, sampler: XmlElement, end: 'pre' | 'post', behaviour: Behaviour): Steps {
  if (versionOf(sampler.document) === '1.5') return yield* setAttribute(sampler, `${end}_behavior`, behaviour);
  const name = behaviour.replace('GRADIENT', 'LINEAR');
  const input = inputOf(sampler, 'INPUT');
  const source = input && assets.resolve(input, undefined, ['source']);
  if (!source) return;
  if (isShared(assets, input, source)) {
    const times = Float64Array.from(readNumbers(arrayOf(source) ?? source));
    yield* addSource(sampler, { semantic: 'INPUT', items: times, stride: 1, params: [param('TIME')] }, input, source);
    return yield* writeBehaviour(assets, sampler, end, behaviour);
  }
  const written = infinityOf(assets, sampler, end);
  if (written?.parent?.parent === source) return yield* setText(written, name);
  const maya = source.all('technique').find((each) => each.attribute('profile') === 'MAYA');
  const technique = maya ?? (yield* insert(source, tag('technique', { profile: 'MAYA' })));
  yield* insertAt(technique, technique.children.length, textTag(`${end}_infinity`, name));
}
