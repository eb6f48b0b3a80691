import { toDigits } from '../numbers';
import { tag, textTag, type Markup } from '../xml/markup';
import { xmlName, type Ids } from './ids';
import type { ColorChannel, ModelMaterial, ModelTexture } from './model';

export const UV_SET = 'UVSET0';

export const wrap = (name: string, ...content: Markup[]) => tag(name, {}, content);
export const spell = (value: number) => (Number.isFinite(value) ? String(toDigits(value, 9)) : 'NaN');
export const color = (rgb: number[]) => textTag('color', [...rgb, 1].map(spell).join(' '));
export const float = (name: string, value?: number) =>
  value === undefined ? [] : [wrap(name, textTag('float', spell(value)))];
export const extra = (profile: string, content: Markup[]) => wrap('extra', tag('technique', { profile }, content));

/** The chain from a channel's sampler to its image. */
export const samplerParams = (channel: string, image: string, states: Markup[]): Markup[] => [
  tag('newparam', { sid: `${channel}-surface` }, [tag('surface', { type: '2D' }, [textTag('init_from', image)])]),
  tag('newparam', { sid: `${channel}-sampler` }, [
    wrap('sampler2D', textTag('source', `${channel}-surface`), ...states),
  ]),
];

/** Collects the images, effects and materials of a new document. */
export class MaterialLibraries {
  readonly images: Markup[] = [];
  readonly effects: Markup[] = [];
  readonly materials: Markup[] = [];
  private readonly known = new Map<ModelMaterial | string, string>();

  constructor(private readonly ids: Ids) {}

  idOf(material: ModelMaterial): string {
    return this.once(material, material.name, (id) => {
      const effect = this.ids.claim(`${id}-effect`);
      this.effects.push(tag('effect', { id: effect }, [this.profile(material)]));
      const instance = tag('instance_effect', { url: `#${effect}` });
      this.materials.push(tag('material', { id, name: xmlName(material.name) }, [instance]));
    });
  }

  private imageId(path: string): string {
    const name = path.slice(path.search(/[^\\/]*$/));
    return this.once(path, name, (id) => {
      this.images.push(tag('image', { id, name: xmlName(name) }, [textTag('init_from', uriOf(path))]));
    });
  }

  private once(subject: ModelMaterial | string, name: string, add: (id: string) => void): string {
    if (!this.known.has(subject)) {
      this.known.set(subject, this.ids.claim(name));
      add(this.known.get(subject)!);
    }
    return this.known.get(subject)!;
  }

  private profile({ colors, textures, shininess, opacity = 1, refraction, doubleSided }: ModelMaterial): Markup {
    const params = Object.entries(textures).flatMap(([channel, { path, clamped }]) =>
      samplerParams(
        channel,
        this.imageId(path),
        clamped ? ['wrap_s', 'wrap_t'].map((name) => textTag(name, 'CLAMP')) : [],
      ),
    );
    const channel = (name: ColorChannel) => {
      const value = textures[name] ? texture(name, textures[name]) : colors[name] && color(colors[name]);
      return value ? [wrap(name, value)] : [];
    };
    const mask = textures.transparent ? texture('transparent', textures.transparent) : color([1, 1, 1]);
    const isClear = opacity < 1 || textures.transparent;
    const isGlossy = textures.specular || colors.specular?.some((value) => value > 0);
    const shading = wrap(
      isGlossy ? 'phong' : 'lambert',
      ...(['emission', 'ambient', 'diffuse'] as const).flatMap(channel),
      ...(isGlossy ? [...channel('specular'), ...float('shininess', shininess)] : []),
      ...(isClear ? [tag('transparent', { opaque: 'A_ONE' }, [mask]), ...float('transparency', opacity)] : []),
      ...float('index_of_refraction', refraction),
    );
    const bump = textures.bump ? [extra('FCOLLADA', [wrap('bump', texture('bump', textures.bump))])] : [];
    const sides = doubleSided ? [extra('GOOGLEEARTH', [textTag('double_sided', '1')])] : [];
    return wrap('profile_COMMON', ...params, tag('technique', { sid: 'common' }, [shading, ...bump]), ...sides);
  }
}

function texture(channel: string, { repeat = [], offset = [] }: ModelTexture): Markup {
  const placement = Object.entries({ repeat, offset }).flatMap(([name, values]) =>
    values.slice(0, 2).map((value, axis) => textTag(name + 'UV'[axis], spell(value))),
  );
  const attributes = { texture: `${channel}-sampler`, texcoord: UV_SET };
  return tag('texture', attributes, placement.length ? [extra('MAYA', placement)] : []);
}

function uriOf(path: string): string {
  const [, drive = '', rest] = /^([a-z]:(?=[\\/]))?(.*)$/is.exec(path)!;
  const encoded = rest.split(/[\\/]/).map(encodeURIComponent).join('/');
  return drive ? `file:///${drive}${encoded}` : encoded;
}
