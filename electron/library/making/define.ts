import type { PipelineStep } from '../../../shared/edits/condition';
import { refuse } from '../../../shared/errors';
import { DEFAULT_PLATFORM } from '../../../shared/library/making';
import { describeLock, mayActAs, type LibraryAsset } from '../../../shared/library/types';
import { groupBy } from '../../../shared/group-by';
import { inBatches } from '../database/batches';
import type { Library } from '../library';
import { assetsById } from '../store/catalog';
import { record } from '../store/events';
import { refuseFor } from '../store/locks';
import { changeSetting } from '../store/settings';
import { assetTypes, BUILT_IN, NAME, typeFor, typeNamed, TYPES, type AssetType, type Kind } from './asset-types';
import { checkedSteps } from './steps';

/** In place of a type's name: whichever the patterns give. */
const BY_PATTERN = 'auto';

function requireName(name: string, what: string) {
  if (NAME.test(name) && !(name in {}) && name !== BY_PATTERN) return;
  refuse(`"${name}" cannot name a ${what}. Use up to 40 small letters, digits and hyphens.`);
}

const changeTypes = async (library: Library, change: (types: AssetType[]) => AssetType[]) =>
  (await changeSetting(library, TYPES, (stored) => ({ ...stored, types: change(stored.types) }))).types;

const replacing = (types: AssetType[], changed: AssetType) =>
  types.map((each) => (each.name === changed.name ? changed : each));

/** A new type goes before the others, and starts with the pipeline that its kind has out of the box. */
export async function defineType(library: Library, name: string, given: { kind?: Kind; patterns?: string[] }) {
  requireName(name, 'type');
  return changeTypes(library, (types) => {
    const known = types.find((each) => each.name === name);
    const kind = given.kind ?? known?.kind ?? refuse('A new type needs a kind: mesh, texture or file.');
    if (known && known.kind !== kind)
      refuse(`${name} is of the kind ${known.kind}, and stays so. Define another type.`);
    const patterns = given.patterns?.filter(Boolean) ?? known?.patterns ?? [];
    return known ? replacing(types, { ...known, patterns }) : [{ ...BUILT_IN[kind], name, patterns }, ...types];
  });
}

export async function removeType(library: Library, name: string): Promise<AssetType[]> {
  if (Object.hasOwn(BUILT_IN, name)) refuse(`The type ${name} is built in, and stays.`);
  const users = library.db.selectFrom('assets').select('path').where('type', '=', name).where('hash', 'is not', null);
  const user = await users.limit(1).executeTakeFirst();
  if (user) refuse(`${user.path} has the type ${name}. Give its assets another type first.`);
  return changeTypes(library, (types) => types.filter((each) => each !== typeNamed(types, name)));
}

/** Without steps, a platform has the default's pipeline again, and the default the one that it had out of the box. */
export async function setPipeline(library: Library, name: string, platform: string, steps?: readonly PipelineStep[]) {
  requireName(platform, 'platform');
  return changeTypes(library, (types) => {
    const type = typeNamed(types, name);
    const pipelines = { ...type.pipelines };
    if (steps) pipelines[platform] = checkedSteps(type.kind, steps);
    else delete pipelines[platform];
    pipelines[DEFAULT_PLATFORM] ??= BUILT_IN[type.kind].pipelines[DEFAULT_PLATFORM];
    return replacing(types, { ...type, pipelines });
  });
}

/** Gives the assets whose type changed, as they are now. */
export function retype(library: Library, ids: readonly number[], wanted: string): Promise<LibraryAsset[]> {
  return library.write('artist', "change an asset's type", async (writing) => {
    const { db, tick, user, role } = writing;
    const types = await assetTypes(db);
    const typeOf = ({ path }: LibraryAsset) =>
      wanted === BY_PATTERN ? typeFor(types, path) : typeNamed(types, wanted).name;
    const changing = (await assetsById(db, ids)).filter((asset) => asset.type !== typeOf(asset));
    refuseFor(
      changing.map(({ path, lock, state }) => {
        if (mayActAs(role, 'lead')) return undefined;
        if (lock && lock.holder !== user) return `${path} is ${describeLock(lock)}.`;
        return state === 'final' ? `${path} is final. A lead can change its type.` : undefined;
      }),
    );
    for (const [type, assets] of groupBy(changing, typeOf)) {
      const some = assets.map(({ id }) => id);
      await inBatches(some, (batch) => db.updateTable('assets').set({ type, tick }).where('id', 'in', batch).execute());
    }
    await record(
      writing,
      changing.map((asset) => ({ kind: 'type', asset: asset.id, detail: { from: asset.type, to: typeOf(asset) } })),
    );
    return changing.map((asset) => ({ ...asset, type: typeOf(asset) }));
  });
}
