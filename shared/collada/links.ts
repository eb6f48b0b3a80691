import { setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';

const TEXT = '';

/** Where each kind of element keeps its URL, besides the `url` of most `<instance_*>`. */
const LINKS = new Map(
  Object.entries({
    accessor: 'source',
    channel: 'source',
    convex_mesh: 'convex_hull_of',
    include: 'url',
    input: 'source',
    instance_material: 'target',
    instance_rigid_body: 'target',
    morph: 'source',
    render: 'camera_node',
    skeleton: TEXT,
    skin: 'source',
  }),
);

/** The element that holds an image's path: `<init_from>` in 1.4, its `<ref>` in 1.5. */
export function imagePathElement(image: XmlElement): XmlElement | undefined {
  const from =
    image.child('init_from') ?? image.children.find(({ name }) => name.startsWith('create_'))?.child('init_from');
  return from?.children.length ? from.child('ref') : from;
}

export function isImagePath(element: XmlElement): boolean {
  return (
    (element.name === 'init_from' || element.name === 'ref') && !element.children.length && !!element.closest('image')
  );
}

export const isShaderPath = ({ name, parent }: XmlElement): boolean =>
  name === 'include' || (name === 'ref' && parent?.name === 'binary');

/** Empty for the text, and undefined for an element that holds no URL. */
export function linkAttribute(element: XmlElement): string | undefined {
  const { name } = element;
  if (name === 'init_from' || name === 'ref') return isImagePath(element) || isShaderPath(element) ? TEXT : undefined;
  // In a <render>, a material is instanced like everything else.
  if (name === 'instance_material' && element.parent?.name === 'render') return 'url';
  return LINKS.get(name) ?? (name.startsWith('instance_') ? 'url' : undefined);
}

/** The URL that the element holds, as written: a link to an element, or the path of a file. */
export function linkOf(element: XmlElement): string | undefined {
  const attribute = linkAttribute(element);
  return attribute === undefined ? undefined : attribute === TEXT ? element.text : element.attribute(attribute);
}

/** Further places that lead to another file when they hold a "#". pointer-table.ts says what they point at. */
const SIDE_LINKS = new Map(
  Object.entries({
    attachment: 'rigid_body',
    channel: 'target',
    init_from: TEXT,
    instance_node: 'proxy',
    instance_physics_model: 'parent',
    ref_attachment: 'rigid_body',
    sampler_image: 'url',
    texture: 'texture',
  }),
);

const LINKING = new Set(['ref', ...LINKS.keys(), ...SIDE_LINKS.keys()]);

/** A quick test by name alone, for going through whole documents. */
export const mayLink = (name: string): boolean =>
  LINKING.has(name) || (name[0] === 'i' && name.startsWith('instance_'));

export function sideLinkOf(element: XmlElement): string | undefined {
  const attribute = SIDE_LINKS.get(element.name);
  if (attribute === undefined || isImagePath(element)) return undefined;
  const url = attribute === TEXT ? element.text : element.attribute(attribute);
  return url?.includes('#') ? url : undefined;
}

export function* setLink(element: XmlElement, url: string): Steps {
  const attribute = linkAttribute(element);
  yield* attribute ? setAttribute(element, attribute, url) : setText(element, url);
}
