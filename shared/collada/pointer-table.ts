import type { XmlElement } from '../xml/element';
import { DEFORMABLE } from './controller';
import { linkAttribute } from './links';

/** A place in an element that can point at something. */
export interface Site {
  /** Undefined for the element's text. */
  attribute?: string;
  /** An address is an id with sids or a member behind it: `Box/translate.X`. */
  holds: 'url' | 'id' | 'address';
  isList?: boolean;
  /** What it should lead to. This decides where ids repeat. */
  kinds?: readonly string[];
  /** It may as well be something else, so it counts only if it leads to one of the kinds. */
  isDoubtful?: boolean;
  /** A sid under this element wins over an id. */
  sidsIn?: (element: XmlElement) => XmlElement | undefined;
}

const ARRAYS = ['float_array', 'int_array', 'bool_array', 'Name_array', 'IDREF_array', 'SIDREF_array', 'token_array'];

/** For the URLs of links.ts. Any other `<instance_x>` leads to an `<x>`. */
const LINK_KINDS = new Map(
  Object.entries({
    accessor: ARRAYS,
    channel: ['sampler'],
    convex_mesh: ['geometry'],
    input: ['source', 'vertices'],
    instance_node: ['node', 'visual_scene'],
    instance_rigid_body: ['node'],
    morph: DEFORMABLE,
    render: ['node'],
    skeleton: ['node'],
    skin: DEFORMABLE,
  }),
);

const address = (attribute?: string): Site => ({ attribute, holds: 'address' });
const doubtfulAddress = (attribute?: string): Site => ({ ...address(attribute), isDoubtful: true });
const node = (attribute: string): Site => ({ attribute, holds: 'url', kinds: ['node'] });
const image = (attribute?: string): Site => ({ attribute, holds: 'id', kinds: ['image'] });

/** Many exporters name the image itself where a sampler or a surface belongs. */
const imageOrParam = (attribute?: string): Site => ({
  ...image(attribute),
  isDoubtful: true,
  sidsIn: (element) => element.closest('effect'),
});

const BODY: Site = { ...doubtfulAddress('rigid_body'), sidsIn: (element) => element.closest('physics_model') };

/** Joint names should be sids, and are often ids. */
const JOINTS: Site = {
  holds: 'id',
  isList: true,
  kinds: ['node'],
  isDoubtful: true,
  sidsIn: ({ document }) => document.root,
};

/** Everything besides the URLs of links.ts. `parent/name` wins over `name`. */
const SITES = new Map<string, Site>(
  Object.entries({
    instance_node: node('proxy'),
    instance_physics_model: node('parent'),
    attachment: BODY,
    ref_attachment: BODY,

    channel: address('target'),
    bind: address('target'),
    IDREF: { holds: 'id' },
    IDREF_array: { holds: 'id', isList: true, kinds: ['node', ...DEFORMABLE] },

    'surface/init_from': image(),
    'init_cube/all': image('ref'),
    'init_cube/primary': image('ref'),
    'init_cube/face': image('ref'),
    'init_volume/all': image('ref'),
    'init_volume/primary': image('ref'),
    'init_planar/all': image('ref'),
    'sampler2D/source': imageOrParam(),
    'samplerCUBE/source': imageOrParam(),
    texture: imageOrParam('texture'),
    sampler_image: { attribute: 'url', holds: 'url', kinds: ['image'] },

    SIDREF: address(),
    SIDREF_array: { ...address(), isList: true },
    bind_kinematics_model: doubtfulAddress('node'),
    bind_joint_axis: address('target'),
    'bind_kinematics_model/param': doubtfulAddress(),
    'axis/param': doubtfulAddress(),
    'value/param': doubtfulAddress(),
    'target/param': doubtfulAddress(),
    'bind/param': doubtfulAddress('ref'),
    axis_info: doubtfulAddress('axis'),
    attachment_full: doubtfulAddress('joint'),
    attachment_start: doubtfulAddress('joint'),
    attachment_end: doubtfulAddress('joint'),
    frame_origin: doubtfulAddress('link'),
    frame_tip: doubtfulAddress('link'),
    frame_tcp: doubtfulAddress('link'),
    frame_object: doubtfulAddress('link'),
    csymbol: doubtfulAddress(),
  }),
);

export function sitesOf(element: XmlElement): Site[] {
  const { name, parent } = element;
  const listed = name === 'Name_array' ? namesSite(element) : (SITES.get(`${parent?.name}/${name}`) ?? SITES.get(name));
  const sites = listed ? [listed] : [];
  const link = linkAttribute(element);
  if (link !== undefined) {
    const kinds = LINK_KINDS.get(name) ?? [name.replace('instance_', '')];
    sites.push({ attribute: link || undefined, holds: 'url', kinds });
  }
  return sites.length || !element.closest('technique')?.attribute('profile') ? sites : vendorSites(element);
}

function namesSite(array: XmlElement): Site | undefined {
  const deformer = array.parent?.parent?.name;
  if (deformer === 'morph') return { holds: 'id', isList: true, kinds: DEFORMABLE, isDoubtful: true };
  return deformer === 'skin' ? JOINTS : undefined;
}

const LONGEST_URL = 2048;

/** In a vendor's technique, whatever has a "#" and leads to an element is taken for a URL. */
function vendorSites(element: XmlElement): Site[] {
  const { children, tail } = element;
  const values: [string | undefined, string][] = [...element.attributes];
  if (!children.length && tail.end - tail.start < LONGEST_URL) values.push([undefined, element.text]);
  return values.filter(([, value]) => /^\S*#\S+$/.test(value)).map(([attribute]) => doubtfulAddress(attribute));
}
