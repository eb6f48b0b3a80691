import type { Assets } from '../collada/assets';
import { frameOf, UP_AXES, type Frame } from '../collada/frame';
import { fileName } from '../collada/uri';
import { UserError } from '../errors';
import { exporterOf, ownerOf } from '../ownership/owner';
import { formersOf, originsOf, readOrigin, recordOf, type Origin } from '../ownership/record';
import { sourceLabel } from '../ownership/stamp';
import { DAEDAL, isSameTool, toolName } from '../ownership/tools';
import type { XmlElement } from '../xml/element';
import { assetsIn, Side, type Item } from './item';
import { chosenName } from './names';
import { SOURCE, type Doubt } from './types';

/** The choice that stands for the file's own assets. */
const OWN = '.';

/** The part of a file that one export updates. */
export class Source {
  readonly side: Side;
  /** The assets of the source that Daedal made. An export has them only if its tool imported them. */
  readonly created = new Set<Item>();
  /** The export is all of the file's own assets, not an embedded file or some that were handed to its tool. */
  readonly isWholeFile: boolean;
  /** The node that an embedded scene has become. */
  holder?: XmlElement;
  private readonly followers = new Set<Item>();

  constructor(
    assets: Assets,
    readonly tool: string | undefined,
    /** As origins spell it. Undefined for the file's own assets. */
    readonly file: string | undefined,
    /** The names of the files that the export has embedded itself. Their assets came with it. */
    inner: ReadonlySet<string>,
  ) {
    this.isWholeFile = !file && isSameTool(ownerOf(assets.main.root) ?? tool, tool);
    const side = (this.side = new Side(assets));
    for (const asset of assetsIn(assets.main.root)) {
      const origins = originsOf(asset);
      const origin = origins.find((each) => this.covers(each) || inner.has(sourceName(each)));
      if (file && origins[0]?.scene_of === file) this.holder = asset;
      if (!origin && (file || origins.length)) continue;
      const follows = this.isExporters(asset, origin);
      const isCurrent =
        !origin || origin.new || !isSameTool(origin.tool, tool) || (follows && file && !formersOf(asset).size);
      const item = side.add(asset, isCurrent ? undefined : origin, file ? origin : undefined);
      if (follows) this.followers.add(item);
      if (origin?.new) this.created.add(item);
    }
    for (const entry of recordOf(assets.main.root)?.all('deleted') ?? []) {
      const origin = readOrigin(entry);
      if (this.covers(origin)) side.add(entry, origin);
    }
    side.link();
  }

  /** The unit and up axis that its numbers are in. */
  get frame(): Frame {
    const own = frameOf(this.side.assets.main.root);
    const living = this.file ? this.side.items.find(({ isDeleted }) => !isDeleted) : undefined;
    const origin = living && originsOf(living.element).find((each) => this.covers(each));
    const upAxis = UP_AXES.find((axis) => axis === origin?.up_axis) ?? own.upAxis;
    const meter = Number(origin?.meter) || own.meter;
    return { unit: meter === own.meter ? own.unit : 'units', meter, upAxis };
  }

  /** Whether the export replaces it. */
  follows(item: Item): boolean {
    return this.followers.has(item);
  }

  giveUp(item: Item): void {
    this.followers.add(item);
    this.created.delete(item);
  }

  covers(origin: Origin): boolean {
    return (origin.embedded && origin.file) === this.file;
  }

  private isExporters(asset: XmlElement, origin: Origin | undefined): boolean {
    const owner = ownerOf(asset);
    // What had no owner became Daedal's when it was embedded, only because COLLADA cannot say "none".
    const isUnclaimed = origin?.embedded && !origin.tool && owner === DAEDAL && !formersOf(asset).size;
    return !owner || isSameTool(owner, this.tool) || Boolean(isUnclaimed);
  }
}

const sourceName = ({ embedded, file = '' }: Origin) => (embedded ? fileName(file) : '');

export function exportingTool({ main }: Assets, as: string | undefined): string | undefined {
  const owner = ownerOf(main.root);
  return toolName(as ?? (owner === DAEDAL ? exporterOf(main) : (owner ?? ''))) || undefined;
}

/** Goes by the export's path, then its tool, then its name, then what it holds. */
export function chooseSource(
  assets: Assets,
  exported: Side,
  tool: string | undefined,
  answer?: string,
): Source | Doubt {
  const { main } = assets;
  const { path } = exported.assets.main;
  const elements = assetsIn(main.root);
  const origins = [...elements.flatMap(originsOf), ...(recordOf(main.root)?.all('deleted') ?? []).map(readOrigin)];
  const files = new Set(origins.flatMap(({ embedded, file }) => (embedded && file) || []));
  const inner = new Set(exported.items.flatMap(({ element }) => originsOf(element).map(sourceName)).filter(Boolean));
  const sourceOf = (file: string | undefined) => new Source(assets, tool, file, inner);
  if (answer === OWN || files.has(answer ?? '')) return sourceOf(answer === OWN ? undefined : answer);
  if (answer !== undefined) throw new UserError(`No file "${answer}" is embedded in ${fileName(main.path)}.`);
  const relative = sourceLabel(main, exported.assets.main);
  const copies = path === main.path ? [] : [...files].filter((file) => file.replace(/#\d+$/, '') === relative);
  if (copies.length) return copies.length === 1 ? sourceOf(copies[0]) : whichSource(assets, path, copies);

  const isRoots = [ownerOf(main.root) ?? tool, toolName(exporterOf(main))].some((each) => isSameTool(each, tool));
  const candidates = [undefined, ...(path === main.path ? [] : files)]
    .map(sourceOf)
    .filter(
      (source) => (isRoots && !source.file) || source.side.items.some((item) => source.follows(item) || item.origin),
    );
  if (!candidates.length) {
    const maker = tool ? `comes from ${tool}, which owns nothing in` : 'names no tool, so it owns nothing in';
    throw new UserError(`${fileName(path)} ${maker} ${fileName(main.path)}. Say which tool it stands for (--as).`);
  }
  const namesakes = candidates.filter(({ file }) => fileName(file ?? main.path) === fileName(path));
  if (candidates.length === 1 || (namesakes.length === 1 && namesakes[0].file)) return namesakes[0] ?? candidates[0];
  const scores = new Map(candidates.map((source) => [source, likeness(source.side, exported)]));
  const [best, next] = candidates.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
  if ((scores.get(best) ?? 0) > 1.5 * (scores.get(next) ?? 0)) return best;
  return whichSource(
    assets,
    path,
    candidates.map(({ file }) => file),
  );
}

function whichSource({ main }: Assets, path: string, files: (string | undefined)[]): Doubt {
  return {
    id: SOURCE,
    text: `Which part of ${fileName(main.path)} is ${fileName(path)} a new export of?`,
    choices: files.map((file) => ({ id: file ?? OWN, label: file ?? 'Its own assets' })),
  };
}

/** How many names and meshes the two share. */
function likeness(a: Side, b: Side): number {
  const marks = ({ items }: Side) =>
    new Set(items.flatMap((item) => [chosenName(item) ?? [], item.kind === 'geometry' ? item.shape : []].flat()));
  const theirs = marks(b);
  return [...marks(a)].filter((mark) => theirs.has(mark)).length;
}
