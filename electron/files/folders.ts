import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { refuse } from '../../shared/errors';
import { hasModelName } from '../../shared/formats/extensions';
import { extensionOf } from './extension';

/** Each takes a tab and a process. */
const MOST_MODELS = 30;

/** At any depth. It enters no hidden folder, and follows no link to a folder. */
export function filesIn(folder: string, isWanted: (name: string) => boolean, except?: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name[0] !== '.' && join(folder, name) !== except)
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path, isWanted, except) : isWanted(entry.name) ? [path] : [];
    })
    .sort();
}

/** A file stands for itself, and a folder for the models in it. A `.blk` comes with its model. */
export function modelsAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const models = filesIn(path, (name) => hasModelName(name) && extensionOf(name) !== 'blk');
  if (!models.length) refuse(`There is no model in the folder ${basename(path)}.`);
  if (models.length > MOST_MODELS)
    refuse(
      `The folder ${basename(path)} holds ${models.length} models. Drop at most ${MOST_MODELS} at once, or run a pipeline on the folder.`,
    );
  return models;
}
