import { matchesGlob } from 'node:path';
import * as v from 'valibot';
import type { PipelineStep } from '../../../shared/edits/condition';
import { refuse } from '../../../shared/errors';
import { IMAGE_EXTENSIONS } from '../../../shared/formats/image-file';
import { DEFAULT_PLATFORM } from '../../../shared/library/making';
import { fileNameOf, keyOf } from '../../../shared/library/paths';
import type { Database } from '../database/tables';
import { readSetting, type Setting } from '../store/settings';

const KINDS = ['mesh', 'texture', 'file'] as const;
export type Kind = (typeof KINDS)[number];

export const MODEL_EXTENSIONS = ['dae', 'zae', 'kmz', 'gltf', 'glb', 'obj', 'ply', 'stl', 'dag'];

export interface AssetType {
  name: string;
  kind: Kind;
  /** New assets whose path matches one get this type. */
  patterns: string[];
  /** By platform. Steps are names and values alone, so a library's settings can run no program. */
  pipelines: Record<string, PipelineStep[]>;
}

export const KTX2_DEFAULTS = {
  size: 4096,
  'power-of-two': false,
  encoding: 'auto',
  content: 'auto',
  quality: 128,
  mipmaps: true,
};

const builtIn = (kind: Kind, extensions: string[], steps: PipelineStep[]): AssetType => ({
  name: kind,
  kind,
  patterns: extensions.map((each) => `*.${each}`),
  pipelines: { [DEFAULT_PLATFORM]: steps },
});

/** One for each kind, under its name. */
export const BUILT_IN: Record<Kind, AssetType> = {
  mesh: builtIn('mesh', MODEL_EXTENSIONS, [{ step: 'triangulate' }, { step: 'single-index' }, { step: 'cache-order' }]),
  texture: builtIn('texture', IMAGE_EXTENSIONS, [{ step: 'ktx2', options: KTX2_DEFAULTS }]),
  file: builtIn('file', [], []),
};

export const NAME = /^[a-z\d][a-z\d_-]{0,39}$/;

const name = v.pipe(v.string(), v.regex(NAME));
const value = v.union([v.number(), v.boolean(), v.string(), v.array(v.string())]);
const steps = v.array(v.object({ step: v.string(), options: v.optional(v.record(v.string(), value)) }));
const type = v.object({
  name,
  kind: v.picklist(KINDS),
  patterns: v.array(v.string()),
  pipelines: v.record(name, steps),
});

/** The first type that matches a path wins. */
export const TYPES: Setting<{ version: 1; types: AssetType[] }> = {
  name: 'asset-types',
  schema: v.object({ version: v.literal(1), types: v.array(type) }),
  initial: { version: 1, types: Object.values(BUILT_IN) },
};

export const assetTypes = async (db: Database): Promise<AssetType[]> => (await readSetting(db, TYPES)).types;

export const typeNamed = (types: readonly AssetType[], wanted: string): AssetType =>
  types.find(({ name }) => name === wanted) ??
  refuse(`There is no type "${wanted}". There are ${types.map(({ name }) => name).join(', ')}.`);

/** In any letter case. A pattern without a slash is about the file's name, in whichever folder. */
function matches(key: string, pattern: string): boolean {
  // Compiling a glob for each of thousands of files takes seconds.
  if (/^\*[\w.]+$/.test(pattern)) return key.endsWith(pattern.slice(1));
  if (!pattern.includes('/')) return matchesGlob(fileNameOf(key), pattern);
  return matchesGlob(key, pattern.replace(/^\//, '').replace(/\/$/, '/**'));
}

export const typeFor = (types: readonly AssetType[], path: string): string =>
  types.find(({ patterns }) => patterns.some((each) => matches(keyOf(path), keyOf(each))))?.name ?? 'file';

export const platformsOf = (types: readonly AssetType[]): string[] => [
  ...new Set([DEFAULT_PLATFORM, ...types.flatMap(({ pipelines }) => Object.keys(pipelines))]),
];

/** A mistyped platform must not pass for one that has the default pipelines. */
export function checkedPlatform(types: readonly AssetType[], platform = DEFAULT_PLATFORM): string {
  const known = platformsOf(types);
  if (known.includes(platform)) return platform;
  const remedy = `"daedal library pipeline TYPE --platform ${platform} --steps ..." gives it one.`;
  return refuse(`No type has a pipeline for "${platform}". The platforms are: ${known.join(', ')}. ${remedy}`);
}

export interface Pipeline {
  kind: Kind;
  /** Whose steps they are. */
  platform: string;
  steps: PipelineStep[];
}

export function pipelineOf(types: readonly AssetType[], typeName: string, wanted: string): Pipeline {
  const { kind, pipelines } = types.find(({ name }) => name === typeName) ?? BUILT_IN.file;
  const platform = Object.hasOwn(pipelines, wanted) ? wanted : DEFAULT_PLATFORM;
  return { kind, platform, steps: pipelines[platform] ?? [] };
}
