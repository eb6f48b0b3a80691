import { refuse } from '../../../shared/errors';
import { downloadPackage, expectVersion, packageHere, postPackage, TOOLS } from '../../library/admin/tools';
import { readSetting } from '../../library/store/settings';
import { answer, type Common } from '../command';
import { inLibrary } from './here';

interface Options extends Common {
  expect?: string[];
  post?: string[];
  download?: string | true;
  output?: string;
}

export const tools = (options: Options): Promise<void> =>
  inLibrary(async (library) => {
    for (const flag of options.expect ?? []) {
      const [, tool, version] = /^(.+)=(.*)$/.exec(flag) ?? refuse(`--expect takes TOOL=VERSION, not "${flag}".`);
      await expectVersion(library, tool, version === 'none' ? null : version);
    }
    for (const file of options.post ?? []) await postPackage(library, file);
    const now = await readSetting(library.db, TOOLS);
    if (options.download) {
      const { download: name } = options;
      const wanted = name === true ? packageHere(now) : now.packages.find((each) => each.name === name);
      if (!wanted) return refuse(`No package ${name === true ? 'for this system' : `"${name}"`} is posted.`);
      const file = await downloadPackage(library.db, wanted, options.output ?? '.');
      const text = `Wrote ${file}, and checked its SHA-256, ${wanted.hash}. Install it as you would any package.`;
      return answer(options, { json: { file, ...wanted }, text });
    }
    const lines = [
      ...now.expected.map(({ tool, version }) => `${tool} ${version} or newer`),
      ...now.packages.map(({ name, system, hash }) => `package ${name}, for ${system}, SHA-256 ${hash}`),
    ];
    answer(options, { json: now, text: lines.join('\n') || 'The studio expects no versions.' });
  });
