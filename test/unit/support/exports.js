import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { previewUpdate } from '../../../shared/update/preview.ts';

/** The same file as SketchUp would write it next time: every id a new serial number. It shares no code with Daedal. */
export function renumbered(text, first = 1000) {
  const ids = [...new Set([...text.matchAll(/\sid="([^"]*)"/g)].map((match) => match[1]))].reverse();
  const serials = new Map(ids.map((id, at) => [id, `ID${first + at}`]));
  const sids = new Set([...text.matchAll(/\ssid="([^"]*)"/g)].map((match) => match[1]));
  const renamed = (id) => serials.get(id) ?? id;
  const unlessSid = (word) => (sids.has(word) ? word : renamed(word));
  return text
    .replace(/(?<=\sid=")[^"]*|(?<="#)[^"/]*|(?<=<skeleton>#)[^<]*|(?<=<init_from>)[^<]*/g, renamed)
    .replace(/(?<=<channel [^>]*target=")[^"/(]*/g, renamed)
    .replace(/(?<=\stexture=")[^"]*/g, unlessSid)
    .replace(/(?<=<IDREF_array[^>]*>)[^<]*/g, (list) => list.replace(/\S+/g, renamed))
    .replace(/(?<=<Name_array[^>]*>)[^<]*/g, (list) => list.replace(/\S+/g, unlessSid));
}

/** With the items of its flat libraries in reverse order. */
export function shuffled(text) {
  const libraries =
    /(?<=<library_(geometries|materials|effects|images|lights|cameras|controllers)>)[^]*?(?=<\/library_\1>)/g;
  return text.replace(libraries, (items, library) => {
    const kind = library.replace(/ies$/, 'y').replace(/s$/, '');
    return items
      .split(new RegExp(`(?<=</${kind}>)`))
      .reverse()
      .join('');
  });
}

/** Writes an export beside an open file and updates from it, unless there are questions. Returns the preview. */
export async function updateFrom(file, content, decisions = {}, name = 'export.dae') {
  const from = join(dirname(file.path), name);
  writeFileSync(from, content);
  const preview = previewUpdate(file.workspace.assets, await file.workspace.openSource(from), decisions);
  if (!preview.questions.length) await file.edit({ kind: 'update', from, ...decisions });
  return preview;
}

/** A preview in short, as in { updated: ['box: transform'] }. Empty lists are left out. */
export function summary(preview) {
  const spell = ({ name, changes }) => (changes.length ? `${name}: ${changes.join(', ')}` : name);
  const lists = ['updated', 'added', 'removed', 'ignored'].map((list) => [list, preview[list].map(spell)]);
  const questions = ['questions', preview.questions.map(({ id }) => id)];
  return Object.fromEntries([...lists, questions].filter(([, entries]) => entries.length));
}
