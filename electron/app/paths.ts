import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package's folder. This file is two levels below it, both as source and once built. */
export const ROOT = join(fileURLToPath(import.meta.url), '../../..');

export const built = (path: string): string => join(ROOT, 'out', path);
export const resource = (path: string): string => join(ROOT, 'resources', path);
