import { resolve } from 'node:path';
import { findNamed } from '../../shared/collada/address';
import { parseLocation } from '../../shared/formats/write/location';
import { prepareExport } from '../convert/export';
import { filesOutside } from '../references/outside';
import { writePackage } from '../references/pack';
import { openFile } from '../workspace/loader';
import { isArchivePath } from '../workspace/reader';
import { Workspace } from '../workspace/workspace';
import { forEachFile, say, type Common } from './command';
import { insistOnAgreement } from './outside';

interface Options extends Common {
  output: string;
  nodes?: string;
  location?: string;
  yes?: boolean;
}

export const convert = (file: string, options: Options): Promise<void> =>
  forEachFile([file], options, async () => {
    const location = options.location === undefined ? undefined : parseLocation(options.location);
    const workspace = new Workspace(await openFile(resolve(file)));
    const nodes = options.nodes?.split(',').map((label) => findNamed(workspace.assets, label.trim(), ['node']).key);
    const { writes, losses } = await prepareExport(workspace, resolve(options.output), { nodes, location });
    if (isArchivePath(options.output)) await insistOnAgreement(filesOutside(workspace.opened), options);
    await writePackage({ writes });
    if (!options.json) losses.forEach(say);
    const files = [...writes.keys()];
    return { json: { output: options.output, files, losses }, text: files.join('\n') };
  });
