import { resolve } from 'node:path';
import { readSnapshot } from '../files/read';
import { recoverSavesAround } from '../files/write';
import { prepareWorkers } from '../workspace/workers';
import { forEachFile, type Common } from './command';
import { momentOf, type MomentOptions } from './moment';

export function info(files: string[], options: Common & MomentOptions): Promise<void> {
  const moment = momentOf(options);
  return forEachFile(files, options, async (file) => {
    const path = resolve(file);
    recoverSavesAround(path);
    prepareWorkers(path);
    // Other threads read the file while this one loads the decoder.
    const [{ pieces }, { factsOf, inWords }] = await Promise.all([readSnapshot(path), import('./facts')]);
    const facts = await factsOf(path, pieces[0], moment);
    return { json: facts, text: options.json ? '' : inWords(file, facts) };
  });
}
