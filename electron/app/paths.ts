import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package's folder. This file is two levels below it, both as source and once built. */
export const ROOT = join(fileURLToPath(import.meta.url), '../../..');

/** True in what `npm run package` builds, in each of its processes and threads. */
export const IS_PACKAGED = basename(ROOT) === 'app.asar';

export const built = (path: string): string => join(ROOT, 'out', path);

/** A package keeps these beside its archive, where other programs can read them. */
export const resource = (path: string): string => join(IS_PACKAGED ? dirname(ROOT) : join(ROOT, 'resources'), path);
