import { resolve } from 'node:path';
import { buildNode, planRebuild } from '../../shared/collision/build';
import { figuresOf } from '../../shared/collision/figures';
import { tessellate } from '../../shared/collision/fit/tessellate';
import { ENGINES, type NamingEngine } from '../../shared/collision/naming';
import { prefixOf, type CollisionNode } from '../../shared/collision/node';
import type { Shape } from '../../shared/collision/shape';
import { storedNodes, type StoredNode } from '../../shared/collision/stored';
import type { Edit } from '../../shared/edits';
import { refuse } from '../../shared/errors';
import { toDigits } from '../../shared/numbers';
import { exportNamed } from '../workspace/collision-export';
import { openFile } from '../workspace/loader';
import { Workspace } from '../workspace/workspace';
import { applyAndSave, type ChangeOptions } from './change';
import { flagOf, NODE_FLAGS, nodeFrom, type NodeOptions } from './collide-node';
import { EXIT, forEachFile, say, type Answer } from './command';

interface Options extends ChangeOptions, NodeOptions {
  edit?: string;
  remove?: string;
  all?: boolean;
  export?: string;
  collisionOnly?: boolean;
}

export const collide = (file: string, options: Options) =>
  forEachFile([file], options, async () => {
    checkFlags(options);
    const workspace = new Workspace(await openFile(resolve(file)));
    if (options.export !== undefined) return exportTo(workspace, options);
    if (options.remove !== undefined) return removeOne(file, workspace, options);
    return isSetting(options) ? setOne(file, workspace, options) : rebuild(file, workspace, options);
  });

const isSetting = ({ type, edit }: Options) => type !== undefined || edit !== undefined;

function checkFlags(options: Options): void {
  const given = (names: readonly (keyof Options)[]) => names.filter((name) => options[name] !== undefined).map(flagOf);
  const jobs = given([options.edit === undefined ? 'type' : 'edit', 'remove', 'all', 'export']);
  if (jobs.length > 1) refuse(`${jobs[0]} and ${jobs[1]} are two jobs. Run them one after the other.`);
  const [stray] = isSetting(options) ? [] : given(NODE_FLAGS);
  if (stray) refuse(`${stray} needs --type to add a node, or --edit to change one.`);
  if (options.collisionOnly && options.export === undefined) refuse('--collision-only needs --export.');
}

function named(stored: StoredNode[], name: string): StoredNode {
  const known = stored.map(({ node }) => `"${node.name}"`).join(', ');
  const found = stored.find(({ node }) => node.name === name);
  return found ?? refuse(`There is no collision node "${name}".${known && ` There is ${known}.`}`);
}

/** A model in another format has nowhere to keep collision, so without -o it is only reported on. */
async function save(file: string, options: Options, workspace: Workspace, edits: Edit[]) {
  const onlyReports = workspace.isImported && !workspace.engine && !options.output && (options.json || !edits.length);
  return onlyReports ? { output: null, changed: false, taken: [] } : applyAndSave(file, options, workspace, edits);
}

function jsonOf({ name, recipe, replacesSources, collidable, traceable, material }: CollisionNode, shapes: Shape[]) {
  const { type, ...settings } = recipe;
  const hulls = shapes.map(tessellate).map(({ positions, indices }) => ({
    vertices: Array.from(positions, (value) => toDigits(value, 9)),
    triangles: [...indices],
  }));
  return { name, type, settings, replacesSources, collidable, traceable, material, hulls };
}

const heading = (node: CollisionNode) => `${prefixOf(node)}${node.name}: ${node.recipe.type}`;

async function setOne(file: string, workspace: Workspace, options: Options): Promise<Answer> {
  const stored = storedNodes(workspace.assets);
  const old = options.edit === undefined ? undefined : named(stored, options.edit);
  const { node: wanted, absorbed } = nodeFrom(workspace, options, stored, old);
  const { assessment, ...built } = await buildNode(workspace.assets, wanted, { engine: workspace.engine });
  const { node, shapes } = built;
  const edit = { kind: 'setCollision', target: old?.key, absorbs: absorbed.map(({ key }) => key), ...built } as const;
  const saved = await save(file, options, workspace, [edit]);
  for (const each of absorbed) say(`"${node.name}" takes the place of "${each.node.name}".`);
  if (node.sources.length < wanted.sources.length)
    say(`"${node.name}" is now built without the sources that are gone.`);
  const { volume, meshVolume = null, outside, farthestOutside } = assessment;
  const figures = { volume, meshVolume, outside, farthestOutside };
  const lines = figuresOf(assessment).map(({ label, value }) => `  ${label.padEnd(11)} ${value}`);
  return {
    json: { ...saved, nodes: [{ ...jsonOf(node, shapes), figures }] },
    text: [heading(node), ...lines].join('\n'),
  };
}

async function removeOne(file: string, workspace: Workspace, options: Options): Promise<Answer> {
  const { key } = named(storedNodes(workspace.assets), options.remove ?? '');
  return listed(workspace, await save(file, options, workspace, [{ kind: 'removeCollision', target: key }]));
}

async function rebuild(file: string, workspace: Workspace, options: Options): Promise<Answer> {
  const { assets, engine } = workspace;
  const { edits, rebuilt, failures, notes } = await planRebuild(assets, { all: options.all, engine });
  const saved = await save(file, options, workspace, edits);
  for (const note of notes) say(note);
  for (const { name, message } of failures) say(`"${name}" was not rebuilt. ${message}`);
  if (failures.length) process.exitCode = EXIT.finding;
  return listed(workspace, saved, rebuilt);
}

function listed({ assets }: Workspace, saved: object, rebuilt: string[] = []): Answer {
  const stored = storedNodes(assets);
  const stateOf = ({ node, stale }: StoredNode) =>
    stale ? 'stale' : rebuilt.includes(node.name) ? 'rebuilt' : 'current';
  return {
    json: { ...saved, nodes: stored.map((each) => ({ ...jsonOf(each.node, each.shapes), state: stateOf(each) })) },
    text: stored.map((each) => `${heading(each.node)}, ${stateOf(each)}`).join('\n') || 'There are no collision nodes.',
  };
}

async function exportTo(workspace: Workspace, options: Options): Promise<Answer> {
  const engine = options.export?.toLowerCase() ?? '';
  if (!Object.hasOwn(ENGINES, engine)) refuse(`--export takes one of ${Object.keys(ENGINES).join(', ')}.`);
  const { output = refuse('Name the .dae to export to with -o.'), collisionOnly = false } = options;
  const { meshes, notes } = await exportNamed(workspace, resolve(output), engine as NamingEngine, collisionOnly);
  for (const note of notes) say(note);
  return { json: { ...listed(workspace, { output }).json, meshes, notes }, text: meshes.join('\n') };
}
