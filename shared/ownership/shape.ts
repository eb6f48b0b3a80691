import { hashOf } from './properties';

/** Ids, names and what points at them: an export may respell all of these without a change to the asset. */
const LABELS =
  /^asset|@(id|sid|name|symbol|material|texture)$|(surface\/init_from|sampler\w+\/source|IDREF_array|Name_array)$/;

/** A hash of what an asset holds, whatever it and its dependencies are called. */
export function shapeOf(properties: ReadonlyMap<string, string>): string {
  const lines = [...properties].flatMap(([property, value]) => {
    const path = property.replace(/\[[^\]]*\]|\(\d+\)/g, '');
    if (LABELS.test(path) || value[0] === '#') return [];
    // A channel's target starts with an id, and a path with folders that depend on where the file lies.
    const isPlaced = path.endsWith('@target') || path.startsWith('init_from');
    return `${property.replace(/\[[^\]]*\]/g, '')}=${isPlaced ? value.replace(/^.*[\\/]/, '') : value}`;
  });
  return hashOf(lines.sort().join('\n'));
}
