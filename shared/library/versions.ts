export const VERSION = /^\d{1,9}(\.\d{1,9})*$/;

/** Number by number, so 3.10 is newer than 3.9. What follows the numbers is not read. */
export function isOlder(version: string, other: string): boolean {
  const [own, others] = [version, other].map((each) => /^[\d.]*/.exec(each)![0].split('.').map(Number));
  const at = others.findIndex((number, at) => number !== (own[at] ?? 0));
  return at >= 0 && (own[at] ?? 0) < others[at];
}

/** The version that an exporter's signature gives for a tool: 3.02 for ColladaMaya in "Maya 8 | ColladaMaya v3.02". */
export function versionOf(tool: string, signature: string): string | undefined {
  const name = tool.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, '\\s*');
  // The 3 of 3ds Max and the 4 of Cinema 4D are no versions.
  const pattern = new RegExp(`(?<![a-z])${name}(?![a-z])[^|]*?(?<![\\d.])(?!\\dds?)(\\d+(?:\\.\\d+)*)`, 'i');
  return pattern.exec(signature.slice(0, 500))?.[1];
}
