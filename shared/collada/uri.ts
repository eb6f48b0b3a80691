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

/** A path with forward slashes as a URI. */
export function pathToUri(path: string): string {
  const drive = /^[a-z]:\//i.exec(path)?.[0] ?? '';
  const escaped = path.slice(drive.length).split('/').map(encodeURIComponent).join('/');
  return drive ? `file:///${drive}${escaped}` : escaped;
}

export const fragmentUri = (id: string): string => `#${id.replace(/[%#\s]/g, encodeURIComponent)}`;
