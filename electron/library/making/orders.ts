import { posix } from 'node:path';
import { LEDGER, MANIFEST } from '../../../shared/library/making';
import { keyOf } from '../../../shared/library/paths';
import { extensionOf } from '../../files/extension';
import { hashOf } from '../../files/hash';
import { pipelineOf, type AssetType, type Pipeline } from './asset-types';
import type { Input } from './pipeline/job';
import type { Source, Sources } from './sources';

/** All that one in-game version is made from. */
export interface Order extends Pipeline {
  source: Source;
  /** The source, then its dependencies. */
  inputs: Input[];
  recipe: string;
  /** Whether every input is its asset's latest revision. */
  isLatest: boolean;
}

export type Places = Map<Source, Pick<Input, 'home' | 'built'>>;

export const isGltf = (path: string): boolean => ['gltf', 'glb'].includes(extensionOf(path));

const withExtension = (path: string, extension: string) =>
  extensionOf(path) === extension ? path : `${path.slice(0, path.length - posix.extname(path).length)}.${extension}`;

/** Turns sources into orders for one platform. */
export class Ordering {
  constructor(
    private readonly sources: Sources,
    private readonly types: readonly AssetType[],
    private readonly platform: string,
  ) {}

  /** A path for each, no two alike: wood.png and wood.jpg cannot both become wood.ktx2. */
  placesOf(all: readonly Source[]): Places {
    const wishes = all.map((source) => {
      const { asset, path } = source;
      const home = extensionOf(path) ? withExtension(asset.path, extensionOf(path)) : asset.path;
      return { source, home, built: this.builtPath(source, home) };
    });
    const rank = ({ source, built }: (typeof wishes)[number]) =>
      source.asset.hash ? Number(built !== source.asset.path) : 2;
    wishes.sort((a, b) => rank(a) - rank(b) || a.source.asset.id - b.source.asset.id);
    const [homes, taken] = [new Set<string>(), new Set([MANIFEST, LEDGER])];
    return new Map(
      wishes.map(({ source, home, built }) => {
        const longer = built === home ? built : home + posix.extname(built);
        return [source, { home: claim(homes, [home]), built: claim(taken, [built, longer]) }];
      }),
    );
  }

  /** A build gives the places of all its files. */
  orderFor(source: Source, places?: Places): Order {
    const all = this.sources.closure([source.asset.id]);
    const placed = places ?? this.placesOf(all);
    const inputs = all.map((each): Input => {
      const uses = each.uses.flatMap(({ path, target }): [string, string][] => {
        const used = target && this.sources.get(target);
        return used ? [[path, placed.get(used)!.home]] : [];
      });
      return { path: each.path, hash: each.hash, uses, ...placed.get(each)! };
    });
    const { kind, platform, steps } = this.pipelineFor(source);
    // A texture that has only moved need not be encoded again.
    const content = kind === 'mesh' || inputs.length > 1 ? inputs : source.hash;
    const recipe = hashOf([JSON.stringify([kind, steps, content])]);
    const isLatest = all.every(({ asset, revision }) => asset.revision === revision);
    return { source, kind, platform, steps, inputs, recipe, isLatest };
  }

  private pipelineFor({ asset, path }: Source): Pipeline {
    const pipeline = pipelineOf(this.types, asset.type, this.platform);
    // glTF is an engine's format already, and would lose its materials on the way through COLLADA.
    const staysAsItIs = pipeline.kind === 'mesh' && isGltf(path) && pipeline.steps.at(-1)?.step !== 'convert';
    return staysAsItIs ? { ...pipeline, steps: [] } : pipeline;
  }

  private builtPath(source: Source, home: string): string {
    const { kind, steps } = this.pipelineFor(source);
    const last = steps.at(-1);
    if (!last || kind === 'file') return home;
    if (kind === 'texture') return withExtension(home, 'ktx2');
    return withExtension(home, last.step === 'convert' && last.options?.format !== 'dae' ? 'glb' : 'dae');
  }
}

/** The first that is free, or else the last with a number. */
function claim(taken: Set<string>, wishes: string[]): string {
  const { dir, name, ext } = posix.parse(wishes.at(-1)!);
  for (let at = 0; ; at++) {
    const path = wishes[at] ?? posix.join(dir, `${name}-${at - wishes.length + 2}${ext}`);
    if (!taken.has(keyOf(path))) return (taken.add(keyOf(path)), path);
  }
}
