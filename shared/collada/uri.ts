/** Escapes that are not UTF-8 are taken as Latin-1, and a stray percent sign as itself. */
export function percentDecode(text: string): string {
  if (!text.includes('%')) return text;
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes.replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    }
  });
}

/** Both parts stay as written. `file` is empty for a link within the document. */
export function splitUrl(url: string): { file: string; fragment?: string } {
  const hash = url.indexOf('#');
  return hash < 0 ? { file: url.trim() } : { file: url.slice(0, hash).trim(), fragment: url.slice(hash + 1).trim() };
}

const stepsOf = (path: string) => path.split(/[\\/]/);

/** A file's name without its letter case and Unicode form. */
export const fold = (name: string): string => name.normalize().toLowerCase();

export const fileName = (path: string): string => stepsOf(path).at(-1) ?? '';

/** The drive or the share of a Windows path, which no `..` leaves. Other paths have none. */
const volumeOf = (path: string) => /^([a-z]:|\\\\[^\\]+\\[^\\]+)?/i.exec(path)![0].toLowerCase();

/** The URI by which one file names another. Both paths are absolute. */
export function relativeUri(fromFile: string, toFile: string): string {
  const [from, to] = [stepsOf(fromFile).slice(0, -1), stepsOf(toFile)];
  const escape = (steps: string[]) => steps.map(encodeURIComponent).join('/');
  const volume = volumeOf(toFile);
  if (volumeOf(fromFile) !== volume) return `file:///${to[0]}${to[0] && '/'}${escape(to.slice(1))}`;
  // Windows spells one folder in several ways, as with `c:` from a shell and `C:` from a dialog.
  const key = (step = '') => (volume ? step.toLowerCase() : step);
  let common = 0;
  while (common < from.length && key(from[common]) === key(to[common])) common++;
  return '../'.repeat(from.length - common) + escape(to.slice(common));
}

export const fragmentUri = (id: string): string => `#${id.replace(/[%#\s]/g, encodeURIComponent)}`;
