import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { folderOf, linkBase } from '../../shared/collada/paths';
import { percentDecode } from '../../shared/collada/uri';
import { messageOf } from '../../shared/errors';
import { statedPath } from '../files/locate';
import { FileWatch } from '../files/watch';
import type { Service } from '../workspace/feature';
import type { Opened } from '../workspace/loader';

/** Has referenced files and textures reload when they change, and missing ones load when they arrive. */
export function reloadOnChange(service: Service): void {
  const { workspace } = service;
  const { opened } = workspace;
  function report(error: unknown): void {
    const message = `A referenced file may not reload by itself. ${messageOf(error)}`;
    const { diagnostics } = opened.loader;
    if (diagnostics.some((each) => each.message === message)) return;
    diagnostics.push({ code: 'reference/unwatched', severity: 'warning', message, file: opened.origin });
  }
  const watch = new FileWatch((paths) => void service.change(() => workspace.reload(paths)).catch(report), report);
  const follow = () => void watch.watch(filesToWatch(opened)).catch(report);
  service.afterChange(follow);
  follow();
}

function filesToWatch({ assets, loader, origin }: Opened): Set<string> {
  const paths = loader.references(assets).flatMap(([{ document }, { written, path, guessed }]) => {
    const stated = !path || guessed ? statedPath(folderOf(linkBase(document)), percentDecode(written)) : undefined;
    return [path ?? [], stated && existsSync(dirname(stated)) ? stated : []].flat();
  });
  return new Set(paths.map((path) => loader.tree.onDisk(path)).filter((path) => path !== origin));
}
