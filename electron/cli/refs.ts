import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import { guessedLinks, linksUnder, relinkEdit, rowsOf, type Link } from '../references/relink';
import { missingIn, openFile, type Opened } from '../workspace/loader';
import { Workspace } from '../workspace/workspace';
import { applyAndSave, type ChangeOptions } from './change';
import { forEachFile } from './command';
import { pathShower } from './paths';

interface Options extends ChangeOptions {
  relink?: string;
  writeGuesses?: boolean;
}

export const refs = (file: string, options: Options): Promise<void> =>
  forEachFile([file], options, async () => {
    const opened = await openFile(resolve(file));
    const shown = pathShower(opened);
    const links = linksFor(opened, options);
    const repairs = options.relink !== undefined || options.writeGuesses;
    if (options.output && !repairs) throw new UserError('-o goes with --relink or --write-guesses.');
    const saved =
      repairs && (await applyAndSave(file, options, new Workspace(opened), [await relinkEdit(opened, links)]));
    const references = rowsOf(opened).map(({ from, depth, written, kind, state, path, error, users }) => {
      return {
        from: shown(from),
        depth,
        written,
        kind,
        state,
        path: path ? shown(path) : null,
        error,
        users: users.map(({ asset }) => asset),
      };
    });
    const relinked = links.map(({ written, path }) => ({ written, path: shown(path) }));
    const lines = references.map(({ depth, written, state, path, error, users }) => {
      const where = state === 'guessed' ? ` → ${path}` : '';
      const others = users.length > 1 ? ` and ${users.length - 1} more` : '';
      return `  ${state.padEnd(10)} ${'  '.repeat(depth)}${written}${where}  (${users[0]}${others})${error ? ` ${error}` : ''}`;
    });
    return {
      json: { references, missing: missingIn(opened), ...(saved && { ...saved, relinked }) },
      text: [
        file,
        ...(lines.length ? lines : ['  no references']),
        ...relinked.map(({ written, path }) => `Relinked ${written} to ${path}.`),
      ].join('\n'),
    };
  });

function linksFor(opened: Opened, { relink, writeGuesses }: Options): Link[] {
  if (relink !== undefined && !statSync(relink, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${relink} is not a folder.`);
  const links = [
    ...(writeGuesses ? guessedLinks(opened) : []),
    ...(relink === undefined ? [] : linksUnder(opened, resolve(relink))),
  ];
  return [...new Map(links.map((link) => [`${link.document} ${link.written}`, link])).values()];
}
