import { resolve } from 'node:path';
import { isAsset, nameOf } from '../../shared/collada/asset';
import { ownerOf } from '../../shared/ownership/owner';
import { lineOf } from '../../shared/xml/lines';
import { openFile } from '../workspace/loader';
import { forEachFile, type Common } from './command';

export const owners = (file: string, options: Common): Promise<void> =>
  forEachFile([file], options, async () => {
    const { own, main } = (await openFile(resolve(file))).assets;
    const elements = own.flatMap(({ root }) => root.subtree().filter(isAsset));
    const assets = elements.map((asset) => {
      return {
        kind: asset.name,
        id: asset.id ?? null,
        name: nameOf(asset),
        owner: ownerOf(asset) ?? null,
        line: lineOf(asset),
      };
    });
    const text = [...new Set(assets.map(({ owner }) => owner))].flatMap((owner) => [
      owner ?? 'No owner (free to edit)',
      ...assets
        .filter((asset) => asset.owner === owner)
        .map(({ kind, id, name }) => `  ${kind.padEnd(14)} ${name}${id && id !== name ? ` (${id})` : ''}`),
    ]);
    return { json: { owner: ownerOf(main.root) ?? null, assets }, text: text.join('\n') };
  });
