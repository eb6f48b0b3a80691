import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import * as v from 'valibot';
import { key, text } from '../../shared/edits/edit';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/formats/write';
import { parseLocation } from '../../shared/formats/write/location';
import type { ConvertChannels } from '../../shared/ipc/convert';
import { chooseFile, mayTakeOutside, replacing } from '../references/exporting';
import { writePackage } from '../references/pack';
import type { Feature } from './feature';
import { isArchivePath } from './reader';

export const converting: Feature<ConvertChannels> = {
  schemas: {
    exportScene: v.object({
      format: v.picklist(Object.keys(EXPORT_FORMATS) as ExportFormat[]),
      scene: v.optional(key),
      only: v.optional(v.array(text)),
      location: v.optional(text),
    }),
  },
  handlers: (service) => ({
    async exportScene({ format, scene, only, location: place }) {
      const location = place ? parseLocation(place) : undefined;
      const { workspace, host } = service;
      const { dir, name, ext } = parse(workspace.path);
      const suffix = ext.toLowerCase() === `.${format}` ? '-export' : '';
      const path = await chooseFile(service, 'Export as', join(dir, `${name}${suffix}.${format}`));
      if (!path || (isArchivePath(path) && !(await mayTakeOutside(service)))) return null;
      const { prepareExport } = await import('../convert/export');
      const { writes, losses } = await service.inTurn(() =>
        prepareExport(workspace, path, { scene, paths: only, location }),
      );
      const files = [...writes.keys()];
      // The system has asked about the main file. To replace that is to replace an earlier export whole.
      const replaced = existsSync(path) ? [] : files.filter((file) => existsSync(file));
      if (replaced.length && (await host.call('ask', replacing(replaced))) !== 'replace') return null;
      await writePackage({ writes });
      return { files, losses };
    },
  }),
};
