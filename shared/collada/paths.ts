import type { XmlDocument } from '../xml/document';
import { percentDecode, relativeUri } from './uri';

export const isRemote = (uri: string): boolean => /^(?!file:)[a-z][a-z\d+.-]+:/i.test(uri);

/** A link as a path with forward slashes. `file://name` is relative: that is how 3ds Max writes it. */
export function asPath(uri: string): string {
  const path = uri.replaceAll('\\', '/').replace(/^file:(\/\/(localhost(?=\/))?)?/i, '');
  return path.replace(/^\/(?=[a-z][:|]\/)/i, '').replace(/^([a-z])\|/i, '$1:');
}

export const isAbsoluteLink = (written: string): boolean =>
  isRemote(written) || /^(\/|[a-z]:\/)/i.test(asPath(written));

/** With its closing separator. */
export const folderOf = (path: string): string => path.replace(/[^\\/]*$/, '');

/** Where a link in a file leads, whether or not anything is there. It keeps the file's separator. */
export function followLink(file: string, written: string): string {
  const separator = file.includes('/') ? '/' : '\\';
  const steps = isAbsoluteLink(written) ? [] : file.split(separator).slice(0, -1);
  for (const step of asPath(percentDecode(written))
    .replace(/(^|\/)\.\.?$/, '$&/')
    .split('/')) {
    if (step === '..') steps.length = Math.max(1, steps.length - 1);
    else if (step !== '.') steps.push(step);
  }
  return steps.join(separator);
}

/** The path that a document's links are relative to: its own, unless `xml:base` names another. */
export function linkBase({ path, root }: XmlDocument): string {
  const base = root.attribute('xml:base');
  // Merely looking at another machine's share would call on it.
  return base && !isRemote(base) && !asPath(base).startsWith('//') ? followLink(path, base) : path;
}

/**
 * How a file at `base` names what `document` calls `written`. The spelling stays wherever it still holds. A guess
 * holds only from its own folder, so from any other, the guessed file is named.
 */
export function rebased(
  document: XmlDocument,
  reference: { written: string; path?: string; guessed?: boolean },
  base: string,
): string {
  const { written, path, guessed } = reference;
  const old = linkBase(document);
  if (folderOf(old) === folderOf(base) || (isAbsoluteLink(written) && !guessed)) return written;
  return relativeUri(base, path ?? followLink(old, written));
}
