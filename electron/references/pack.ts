import { basename, dirname, join, parse, relative, sep } from 'node:path';
import type { Reference } from '../../shared/collada/assets';
import { fragmentUri, relativeUri } from '../../shared/collada/uri';
import { UserError } from '../../shared/errors';
import type { Location } from '../../shared/formats/write/location';
import { concat, utf8 } from '../../shared/xml/bytes';
import { tag, textTag, type Markup } from '../../shared/xml/markup';
import { spellMarkup } from '../../shared/xml/spell';
import { extensionOf } from '../files/extension';
import { FreeNames } from '../files/free-names';
import { pathWithin } from '../files/paths';
import { isSameFile } from '../files/tree';
import { makeFolderFor, writeFiles, type FileWrites } from '../files/write';
import type { Opened } from '../workspace/loader';
import { isArchivePath, isImportedPath } from '../workspace/reader';
import { fileOf, relocate } from '../workspace/relocate';
import { repacked } from '../workspace/save';

const FOLDERS: Record<Reference['kind'], string> = { document: 'references', image: 'textures', other: 'shaders' };

export interface Package {
  /** What to write. The first is the file to open. */
  writes: Map<string, Uint8Array[]>;
  /** Relative to the folder or archive. */
  members: string[];
}

/** The open file with all that it needs, as a folder or, by the extension of `target`, a ZAE or KMZ. */
export async function packageOf(opened: Opened, target: string, location?: Location): Promise<Package> {
  const { assets, loader } = opened;
  const type = extensionOf(target);
  if (type === 'dae') throw new UserError(`${target} would be one file. Pack into a folder, a .zae or a .kmz.`);
  const references = loader.references(assets).map(([, reference]) => reference);
  const muted = references.find((reference) => reference.muted);
  if (muted) throw new UserError(`"${muted.written}" is muted, so what it needs is not known. Unmute it first.`);
  const moves = layOut(opened, type === 'kmz' ? join(target, 'models') : target);
  const sources = new Set([opened.origin, ...moves.keys()]);
  const overwritten = [[opened.origin, target], ...moves].find(
    ([from, to]) => sources.has(to) || isSameFile(from, to),
  )?.[1];
  if (overwritten) throw new UserError(`Packing would overwrite ${overwritten}, which it reads. Choose another place.`);
  const nameOf = (path: string) => relative(target, path).replaceAll(sep, '/');

  // An archive holds all that it needs, and perhaps more that is worth keeping, such as a place on the globe.
  if (isArchivePath(target) && !location && type === extensionOf(opened.origin)) {
    const members = loader.tree.memberOf(join(opened.origin, '-'))?.archive.names ?? [];
    return { writes: new Map([[target, [await repacked(opened)]]]), members };
  }
  const files = await relocate(opened, moves, true);
  if (!isArchivePath(target)) return { writes: files, members: [...files.keys()].map(nameOf) };
  const models = assets.own.map(({ path }) => relativeUri(join(target, '-'), moves.get(path) ?? path));
  const members = new Map([
    type === 'kmz'
      ? kml(models, location)
      : manifest(models[0] + (loader.fragment ? fragmentUri(loader.fragment) : '')),
    ...[...files].map(([path, pieces]) => [nameOf(path), concat(pieces)] as const),
  ]);
  const { Archive } = await import('../files/archive');
  return { writes: new Map([[target, [await Archive.create(members)]]]), members: [...members.keys()] };
}

export async function writePackage({ writes }: { writes: FileWrites }): Promise<void> {
  const [first] = writes.keys();
  await makeFolderFor(first);
  await writeFiles(writes);
}

/** Files under the document's folder keep their places, so that most links keep their spelling. */
function layOut({ assets }: Opened, folder: string): Map<string, string> {
  const kinds = new Map<string, Reference['kind']>(assets.own.map(({ path }) => [path, 'document']));
  const documents = new Set(assets.own);
  for (const document of documents) {
    for (const reference of assets.referencesOf(document)) {
      const file = fileOf(reference);
      if (file) kinds.set(file, reference.kind);
      if (reference.document && reference.document.path === file) documents.add(reference.document);
    }
  }
  // A model in another format goes as the COLLADA that it was read into, which names its own textures.
  const converted = new Set([...documents].map(({ path }) => path).filter(isImportedPath));
  const inside = (file: string) => pathWithin(dirname(assets.main.path), file);
  const names = new FreeNames();
  for (const reserved of ['manifest.xml', 'doc.kml']) names.take(join(folder, reserved));
  const files = [...kinds].sort(([a], [b]) => Number(!inside(a)) - Number(!inside(b)));
  return new Map(
    files.map(([file, kind]) => {
      const { dir, name, ext } = parse(join(folder, inside(file) ?? join(FOLDERS[kind], basename(file))));
      return [file, names.take(join(dir, name + (converted.has(file) ? '.dae' : ext)))];
    }),
  );
}

const xmlFile = (name: string, root: Markup) =>
  [
    name,
    utf8(`<?xml version="1.0" encoding="utf-8"?>\n${spellMarkup(root, { newline: '\n', indent: '', step: '  ' })}\n`),
  ] as const;

const manifest = (uri: string) => xmlFile('manifest.xml', textTag('dae_root', `./${uri}`));

function kml(uris: string[], { longitude = 0, latitude = 0, altitude = 0, heading = 0 }: Partial<Location> = {}) {
  const numbers = (name: string, values: object) =>
    tag(
      name,
      {},
      Object.entries(values).map(([field, value]) => textTag(field, String(value))),
    );
  const place = [
    // Without this mode Google Earth sets the model on the ground, whatever its altitude.
    ...(altitude ? [textTag('altitudeMode', 'relativeToGround')] : []),
    numbers('Location', { longitude, latitude, altitude }),
    ...(heading ? [numbers('Orientation', { heading: heading % 360, tilt: 0, roll: 0 })] : []),
  ];
  const placemarks = uris.map((uri) =>
    tag('Placemark', {}, [
      textTag('name', parse(decodeURIComponent(uri)).name),
      tag('Model', {}, [...place, tag('Link', {}, [textTag('href', uri)])]),
    ]),
  );
  return xmlFile('doc.kml', tag('kml', { xmlns: 'http://www.opengis.net/kml/2.2' }, [tag('Document', {}, placemarks)]));
}
