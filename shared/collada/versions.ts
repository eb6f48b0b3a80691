import { UserError } from '../errors';
import { copyTo, insertAt, moveTo, remove, setAttribute, setNumbers, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, textTag } from '../xml/markup';
import { readNumbers } from '../xml/numbers';
import { describe } from './asset';
import { ensure, insert, placeFor } from './insert';
import { versionOf, type Version } from './root';
import { fileName, fragmentUri, percentDecode } from './uri';

const SHADERS = /^profile_(?!COMMON)/;

/** What the other version cannot say, or says in another language. */
const UNCONVERTIBLE: Record<Version, RegExp> = {
  '1.4': /^(tapered_\w+|init_(cube|volume|planar)|evaluate_scene)$/,
  '1.5':
    /^(brep|joint|kinematics_\w+|articulated_system|formula|instance_formula|create_\w+|(SIDREF|token)_array|sampler_(image|states)|evaluate_scene)$/,
};

const inVendorTechnique = (element: XmlElement) => !!element.parent?.closest('technique')?.attribute('profile');

/** Refuses an asset that cannot be written in the other version of COLLADA. */
export function checkConvertible(asset: XmlElement): void {
  const version = versionOf(asset.document);
  const isObstacle = (element: XmlElement) =>
    SHADERS.test(element.name) ||
    UNCONVERTIBLE[version].test(element.name) ||
    (element.name === 'transparent' && /A_ZERO|RGB_ONE/.test(element.attribute('opaque') ?? '')) ||
    (element.name === 'surface' && element.parent?.name === 'setparam');
  const obstacle = asset.subtree().find((element) => isObstacle(element) && !inVendorTechnique(element));
  if (!obstacle) return;
  throw new UserError(
    `${fileName(asset.document.path)} is COLLADA ${version}, and the <${obstacle.name}> of its ${describe(asset)} cannot be written in ${version === '1.4' ? '1.5' : '1.4'}. Keep that file as a reference, or export both in one version.`,
  );
}

/** Rewrites a copy, which came from a document of the version `from`, in its own document's version. */
export function* convertVersion(copy: XmlElement, from: Version): Steps {
  const parts = copy.subtree().filter((part) => !inVendorTechnique(part));
  const named = (pattern: RegExp) => parts.filter(({ name }) => pattern.test(name));
  const isUp = from === '1.4';
  for (const sampler of named(/^sampler(\dD|CUBE|RECT|DEPTH)$/))
    yield* isUp ? samplerUp(sampler) : samplerDown(sampler);
  for (const { parent } of named(/^surface$/)) if (parent) yield* remove(parent);
  for (const image of named(/^image$/)) yield* isUp ? imageUp(image) : imageDown(image);
  for (const radius of named(/^capsule$/).flatMap((capsule) => capsule.all('radius'))) {
    const [x, ...others] = readNumbers(radius);
    yield* setNumbers(radius, isUp ? [x, x, others[0] ?? x] : [x, others.at(-1) ?? x]);
  }
  if (isUp) return;
  for (const part of parts) yield* partDown(part);
}

const paramAbove = (element: XmlElement, sid: string | undefined) =>
  element
    .lineage()
    .flatMap((scope) => scope.all('newparam'))
    .find((param) => param.attribute('sid') === sid);

/** 1.4 has mipmapping in the names of its filters. */
function* samplerUp(sampler: XmlElement): Steps {
  const source = sampler.child('source')?.text ?? '';
  const surface = paramAbove(sampler, source)?.child('surface');
  const image = surface ? surface.child('init_from')?.text : source;
  if (image) yield* insertAt(sampler, 0, tag('instance_image', { url: fragmentUri(image) }));
  for (const state of sampler.children) {
    const { name, text } = state;
    if (name === 'source' || name.startsWith('mipmap_') || (/^m(in|ag)filter/.test(name) && text === 'NONE'))
      yield* remove(state);
    else if (name.endsWith('filter')) yield* setText(state, text.replace(/_MIPMAP.*/, ''));
    else if (name.startsWith('wrap_') && text === 'NONE') yield* setText(state, 'BORDER');
  }
}

function* samplerDown(sampler: XmlElement): Steps {
  const param = sampler.parent ?? sampler;
  const scope = param.parent ?? param;
  const image = percentDecode(sampler.child('instance_image')?.attribute('url') ?? '').replace(/^#/, '');
  const sid = `${param.attribute('sid')}-surface`;
  const surface = tag(
    'surface',
    { type: sampler.name.slice('sampler'.length) },
    image ? [textTag('init_from', image)] : [],
  );
  yield* insertAt(scope, scope.children.indexOf(param), tag('newparam', { sid }, [surface]));
  for (const state of sampler.children) {
    const isFlat = state.name === 'wrap_p' && sampler.name === 'sampler2D';
    if (isFlat || /^(instance_image|mip_|max_anisotropy)/.test(state.name)) yield* remove(state);
    else if (state.text === 'MIRROR_ONCE') yield* setText(state, 'MIRROR');
    else if (state.text === 'ANISOTROPIC') yield* setText(state, 'LINEAR');
  }
  yield* insertAt(sampler, 0, textTag('source', sid));
}

function* imageUp(image: XmlElement): Steps {
  const old = image.child('init_from') ?? image.child('data');
  if (old) {
    const from = yield* insertAt(image, image.children.indexOf(old), tag('init_from'));
    const inner = yield* copyTo(from, 0, old, old.name === 'data' ? 'hex' : 'ref');
    if (old.name === 'data') yield* setAttribute(inner, 'format', image.attribute('format') ?? 'unknown');
    yield* remove(old);
  }
  for (const name of ['format', 'height', 'width', 'depth']) yield* setAttribute(image, name, undefined);
  if (!image.closest('effect')) return;
  const library = yield* ensure(image.document.root, 'library_images');
  yield* moveTo(library, placeFor(library, 'image'), image);
}

function* imageDown(image: XmlElement): Steps {
  const from = image.child('init_from');
  const inner = from?.children[0];
  if (from && inner) {
    const outer = yield* copyTo(
      image,
      image.children.indexOf(from),
      inner,
      inner.name === 'hex' ? 'data' : 'init_from',
    );
    yield* setAttribute(image, 'format', outer.attribute('format'));
    yield* setAttribute(outer, 'format', undefined);
    yield* remove(from);
  } else if (!from) yield* insert(image, tag('init_from'));
  yield* setAttribute(image, 'sid', undefined);
}

const ONLY_IN_1_5 = /^(asset\/(coverage|extra)|contributor\/author_(email|website)|image\/renderable)$/;

function* partDown(part: XmlElement): Steps {
  if (part.document.keys.find(part.key) !== part) return;
  if (ONLY_IN_1_5.test(`${part.parent?.name}/${part.name}`)) return yield* remove(part);
  if (part.name === 'instance_node') yield* setAttribute(part, 'proxy', undefined);
  if (part.name !== 'sampler') return;
  for (const name of ['pre_behavior', 'post_behavior']) yield* setAttribute(part, name, undefined);
}
