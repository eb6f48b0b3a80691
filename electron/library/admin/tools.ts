import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as v from 'valibot';
import { version as OWN_VERSION } from '../../../package.json';
import { refuse } from '../../../shared/errors';
import { flawOf } from '../../../shared/library/paths';
import { isOlder, VERSION } from '../../../shared/library/versions';
import { DAEDAL, isSameTool } from '../../../shared/ownership/tools';
import { extensionOf } from '../../files/extension';
import { hashOfFile } from '../../files/hash';
import type { Database } from '../database/tables';
import type { Library } from '../library';
import { download } from '../store/download';
import { changeSetting, readSetting, type Setting } from '../store/settings';
import { store } from '../store/upload';
import { checkedName } from '../workflow/text';
import { piecesOf, writeOut } from '../working/disk';

const isFileName = (name: string) => !name.includes('/') && !flawOf(name);

const posted = v.object({
  name: v.pipe(v.string(), v.check(isFileName)),
  /** As `process.platform`, or `any`. */
  system: v.string(),
  hash: v.string(),
  size: v.number(),
});
const tools = v.object({
  expected: v.array(v.object({ tool: v.string(), version: v.pipe(v.string(), v.regex(VERSION)) })),
  /** Of the Daedal that is expected. */
  packages: v.array(posted),
});

export type Package = v.InferOutput<typeof posted>;
export type Tools = v.InferOutput<typeof tools>;

export const TOOLS: Setting<Tools> = { name: 'tools', schema: tools, initial: { expected: [], packages: [] } };

const daedalIn = ({ expected }: Tools) => expected.find(({ tool }) => tool === DAEDAL)?.version;

/** `tool` is Daedal or an exporter. Null expects nothing of it. Another Daedal withdraws the former one's packages. */
export function expectVersion(library: Library, tool: string, version: string | null): Promise<Tools> {
  return changeSetting(library, TOOLS, (now) => {
    if (version !== null && !VERSION.test(version)) refuse(`"${version}" is no version. Write it as 4.2 or 1.6.68.`);
    const name = isSameTool(tool.trim(), DAEDAL) ? DAEDAL : checkedName(tool, "A tool's name");
    const others = now.expected.filter((each) => !isSameTool(each.tool, name));
    return {
      expected: version ? [...others, { tool: name, version }] : others,
      packages: name === DAEDAL && version !== daedalIn(now) ? [] : now.packages,
    };
  });
}

const SYSTEMS: Record<string, string | undefined> = {
  exe: 'win32',
  msi: 'win32',
  dmg: 'darwin',
  pkg: 'darwin',
  appimage: 'linux',
  deb: 'linux',
  rpm: 'linux',
};

/** Offers a file as the Daedal that is expected. Its extension tells the system that it is for. */
export async function postPackage(library: Library, file: string): Promise<Tools> {
  library.require('admin', 'post a package');
  const name = basename(file);
  if (!isFileName(name)) refuse(`"${name}" is no name that every system allows.`);
  if (!daedalIn(await readSetting(library.db, TOOLS))) refuse('First say which version of Daedal is expected.');
  const added = { name, system: SYSTEMS[extensionOf(name)] ?? 'any', ...(await store(library, piecesOf(file))) };
  return changeSetting(library, TOOLS, (now) => ({
    ...now,
    packages: [added, ...now.packages.filter((each) => each.name !== name)],
  }));
}

/** The one posted last for this system, or else for any. */
export const packageHere = ({ packages }: Tools): Package | undefined =>
  packages.find(({ system }) => system === process.platform) ?? packages.find(({ system }) => system === 'any');

export interface Outdated {
  have: string;
  expected: string;
  offer: Package | null;
  warning: string;
}

/** Nothing, unless this Daedal is older than the studio expects. */
export async function outdatedDaedal(db: Database): Promise<Outdated | undefined> {
  const now = await readSetting(db, TOOLS);
  const expected = daedalIn(now);
  if (!expected || !isOlder(OWN_VERSION, expected)) return undefined;
  const warning = `This is Daedal ${OWN_VERSION}, and the studio expects ${expected}.`;
  return { have: OWN_VERSION, expected, offer: packageHere(now) ?? null, warning };
}

/** Gives the file, which appears only if its hash is right. It is not made executable, and never run. */
export async function downloadPackage(db: Database, { name, hash }: Package, folder: string): Promise<string> {
  const file = join(folder, name);
  const isThere = existsSync(file)
    ? (await hashOfFile(file)) === hash
    : await writeOut(file, download(db, hash), () => !existsSync(file));
  return isThere ? file : refuse(`Something else is at ${file} already.`);
}
