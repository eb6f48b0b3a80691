import { resolve } from 'node:path';
import { inWords } from '../../shared/collada/asset';
import { UserError } from '../../shared/errors';
import type { Decisions, Doubt, Entry, Preview } from '../../shared/update/types';
import { openFile } from '../workspace/loader';
import { UpdateJob } from '../workspace/update-job';
import { Workspace } from '../workspace/workspace';
import { applyAndSave, type ChangeOptions } from './change';
import { EXIT, forEachFile, quoted, say } from './command';

interface Options extends ChangeOptions {
  from: string;
  as?: string;
  choose?: string[];
  accept?: string[];
  dryRun?: boolean;
}

export const update = (file: string, options: Options): Promise<void> =>
  forEachFile([file], options, async () => {
    const decisions: Decisions = { as: options.as, accept: options.accept, answers: options.choose?.map(asAnswer) };
    const workspace = new Workspace(await openFile(resolve(file)));
    const job = await UpdateJob.open(workspace, resolve(options.from));
    if (job.isRestore) say(`An export has overwritten ${file}. Updating the copy that Daedal last saved.`);
    else if (resolve(options.from) === workspace.path && !workspace.savedCopy.holdsWork) {
      throw new UserError(`Daedal has no saved copy of ${file} to bring assets back from.`);
    }
    const preview = job.preview(decisions);
    for (const note of preview.notes) say(note);
    for (const doubt of preview.questions) say(spellDoubt(doubt));
    if (preview.questions.length) process.exitCode = EXIT.finding;
    const isApplied = !options.dryRun && !preview.questions.length;
    const result = isApplied ? await applyAndSave(file, options, workspace, [job.edit(decisions)]) : { changed: false };
    const json = { from: options.from, restored: job.isRestore && isApplied, ...result, ...withoutKeys(preview) };
    return { json, text: spellPreview(preview) };
  });

function asAnswer(flag: string): [string, string] {
  const at = flag.indexOf('=');
  if (at < 1) throw new UserError(`--choose takes ID=CHOICE, not "${flag}".`);
  return [flag.slice(0, at), flag.slice(at + 1)];
}

const LISTS = ['updated', 'added', 'removed', 'ignored'] as const;

const withoutKeys = (preview: Preview) => ({
  ...preview,
  ...Object.fromEntries(LISTS.map((list) => [list, preview[list].map((entry) => ({ ...entry, key: undefined }))])),
});

const spellDoubt = ({ id, text, choices }: Doubt) =>
  [text, ...choices.map((choice) => `  --choose ${quoted(`${id}=${choice.id}`)}  ${choice.label}`)].join('\n');

function spellPreview(preview: Preview): string {
  const line = (verb: string, { kind, name, changes }: Entry) =>
    `${verb.padEnd(9)}${inWords(kind).toLowerCase()} "${name}"${changes.length ? `: ${changes.join(', ')}` : ''}`;
  return [
    ...LISTS.slice(0, -1).flatMap((list) => preview[list].map((entry) => line(list, entry))),
    ...preview.ignored.map((entry) =>
      entry.accepted
        ? line('accepted', entry)
        : `${line('ignored', entry)} (${entry.owner}'s; --accept ${quoted(entry.label)})`,
    ),
  ].join('\n');
}
