import { kept } from '../../../kept';
import { toDigits } from '../../../numbers';
import { clamp } from '../../../scene/appearance';
import { tag, textTag, type Markup } from '../../../xml/markup';
import { color, extra, float, wrap } from '../../build-materials';
import { xmlName } from '../../ids';
import { fromLinear, shininessOf } from '../constants';
import type { Entry, TextureInfo } from '../schema';
import type { Context } from './context';
import { Images } from './textures';

/** What a surface that is no metal reflects head on. */
const DIELECTRIC = 0.04;

export interface ReadMaterial {
  id: string;
  /** The UV sets that its textures use. */
  sets: Set<number>;
}

/** Each material as the nearest common profile. */
export class Materials {
  private readonly known = new Map<number, ReadMaterial>();
  private readonly images: Images;

  constructor(private readonly context: Context) {
    this.images = new Images(context);
  }

  of(index: number): ReadMaterial {
    return kept(this.known, index, () => {
      const { file, ids, libraries } = this.context;
      const material = file.at('materials', index);
      const name = material.name || `material_${index}`;
      const [id, effect, sets] = [ids.claim(`${name}-material`), ids.claim(`${name}-effect`), new Set<number>()];
      libraries.effects.push(tag('effect', { id: effect }, [this.profile(material, name, sets)]));
      libraries.materials.push(
        tag('material', { id, name: xmlName(name) }, [tag('instance_effect', { url: `#${effect}` })]),
      );
      return { id, sets };
    });
  }

  private profile(material: Entry<'materials'>, name: string, sets: Set<number>): Markup {
    const { context, images } = this;
    const {
      pbrMetallicRoughness: pbr = {},
      extensions = {},
      alphaMode = 'OPAQUE',
      emissiveFactor = [0, 0, 0],
    } = material;
    const {
      KHR_materials_pbrSpecularGlossiness: old,
      KHR_materials_specular: specular,
      KHR_materials_unlit: unlit,
    } = extensions;
    const params: Markup[] = [];
    const mapOf = (channel: string, info: TextureInfo | undefined) =>
      info && images.texture(channel, info, params, sets);
    function channel(kind: string, linear: number[], info?: TextureInfo): Markup {
      const map = mapOf(kind, info);
      if (map && linear.slice(0, 3).some((value) => value !== 1))
        context.warn(
          'material/tint',
          `The colour that multiplies the ${kind} texture of "${name}" is left out: COLLADA has one or the other.`,
        );
      return wrap(
        kind,
        map ?? color(linear.slice(0, 3).map((value) => (context.isBlender ? value : toDigits(fromLinear(value), 7)))),
      );
    }
    const base = (old ? old.diffuseFactor : pbr.baseColorFactor) ?? [1, 1, 1, 1];
    const baseMap = old ? old.diffuseTexture : pbr.baseColorTexture;
    const roughness = old ? 1 - (old.glossinessFactor ?? 1) : (pbr.roughnessFactor ?? 1);
    const metal = pbr.metallicRoughnessTexture ? 0 : (pbr.metallicFactor ?? 1);
    const stated = old ? (old.specularFactor ?? [1, 1, 1]) : specular?.specularColorFactor;
    const gloss = (stated ?? base.map((value) => DIELECTRIC + metal * (value - DIELECTRIC))).map((value) =>
      clamp(value * (specular?.specularFactor ?? 1)),
    );
    const isGlossy = !unlit && Boolean(roughness < 1 || stated);
    const glow = emissiveFactor.map(
      (value) => value * (extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1),
    );
    const transmission = extensions.KHR_materials_transmission?.transmissionFactor ?? 0;
    const alpha =
      alphaMode === 'BLEND' ? base[3] : alphaMode === 'MASK' ? Number(base[3] >= (material.alphaCutoff ?? 0.5)) : 1;
    // Clear glass would vanish, with nothing to reflect.
    const opacity = alpha * (1 - 0.75 * transmission);
    const mask = alphaMode === 'OPAQUE' ? undefined : mapOf('transparent', baseMap);
    const shading = wrap(
      unlit ? 'constant' : isGlossy ? 'blinn' : 'lambert',
      ...(unlit
        ? [channel('emission', base, baseMap)]
        : [
            channel('emission', glow, glow.some(Boolean) ? material.emissiveTexture : undefined),
            channel('diffuse', base, baseMap),
          ]),
      ...(isGlossy
        ? [
            channel('specular', gloss, old?.specularGlossinessTexture ?? specular?.specularColorTexture),
            ...float('shininess', shininessOf(roughness)),
          ]
        : []),
      ...(mask || opacity < 1
        ? [tag('transparent', { opaque: 'A_ONE' }, [mask ?? color([1, 1, 1])]), ...float('transparency', opacity)]
        : []),
      ...float('index_of_refraction', extensions.KHR_materials_ior?.ior),
    );
    if (pbr.metallicRoughnessTexture ?? material.occlusionTexture)
      context.warn(
        'material/ignored',
        `The maps of metal, roughness and occlusion of "${name}" are left out: COLLADA has none.`,
      );
    const normal = mapOf('bump', material.normalTexture);
    const bump = normal ? [extra('FCOLLADA', [tag('bump', { bumptype: 'NORMALMAP' }, [normal])])] : [];
    const sides = material.doubleSided ? [extra('GOOGLEEARTH', [textTag('double_sided', '1')])] : [];
    return wrap('profile_COMMON', ...params, tag('technique', { sid: 'common' }, [shading, ...bump]), ...sides);
  }
}
