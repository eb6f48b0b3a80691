import { buffer } from 'node:stream/consumers';
import { exporterOf } from '../../../shared/ownership/owner';
import { isOlder, versionOf } from '../../../shared/library/versions';
import { DAEDAL } from '../../../shared/ownership/tools';
import type { Database } from '../database/tables';
import { readSetting } from '../store/settings';
import { piecesOf } from '../working/disk';
import { documentIn } from '../working/gate';
import type { Incoming } from '../working/gather';
import { TOOLS } from './tools';

/** Exporters put glTF's `asset` first. */
const GLTF_HEAD = 1 << 20;

/** A note for each file that an older exporter wrote than the studio expects. */
export async function exporterNotes(db: Database, files: readonly Incoming[]): Promise<string[]> {
  const expected = (await readSetting(db, TOOLS)).expected.filter(({ tool }) => tool !== DAEDAL);
  const notes: string[] = [];
  for (const { source, path } of expected.length ? files : []) {
    const signature = await signatureOf(source);
    for (const { tool, version } of expected) {
      const used = versionOf(tool, signature);
      if (!used || !isOlder(used, version)) continue;
      notes.push(`${path} was exported by ${tool} ${used}, and the studio expects ${version}.`);
    }
  }
  return notes;
}

async function signatureOf(file: string): Promise<string> {
  if (/\.(gltf|glb)$/i.test(file)) {
    const head = (await buffer(piecesOf(file, 0, GLTF_HEAD))).toString();
    return /"generator"\s*:\s*"([^"]*)/.exec(head)?.[1] ?? '';
  }
  const document = /\.(dae|zae|kmz)$/i.test(file) && (await documentIn(file, piecesOf(file)));
  return document ? exporterOf(document) : '';
}
