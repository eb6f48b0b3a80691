/** The panels of one task. */
export interface Layout {
  /** The command `layout-<id>` switches to it. */
  id: string;
  title: string;
  /** By their ids in panels.ts, which gives each its place. The first in a place is in front. */
  panels: string[];
}

/** Their order gives their shortcuts. The first is what a new user sees. */
// prettier-ignore
export const LAYOUTS: Layout[] = [
  { id: 'inspect', title: 'Inspect', panels: ['viewport', 'outliner', 'contents', 'properties', 'ownership'] },
  { id: 'materials', title: 'Materials', panels: ['viewport', 'outliner', 'properties', 'materials', 'references'] },
  { id: 'collision', title: 'Collision', panels: ['viewport', 'outliner', 'physics', 'collision', 'properties'] },
  { id: 'animation', title: 'Animation', panels: ['viewport', 'outliner', 'tours', 'properties', 'timeline'] },
  { id: 'library', title: 'Library', panels: ['library', 'viewport', 'materials', 'compare'] },
];

export const layoutOf = (id: string): Layout => LAYOUTS.find((layout) => layout.id === id) ?? LAYOUTS[0];
export const layoutCommand = (id: string): string => `layout-${id}`;
