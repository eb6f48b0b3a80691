export interface PanelKind {
  /** `renderer/<id>/<id>.panel.tsx` exports its component, and the command `panel-<id>` shows it. */
  id: string;
  title: string;
  /** Where it starts. Panels with the same place share it as tabs. */
  place: 'centre' | 'left' | 'right' | 'below';
  /** What it needs to be of use. Showing it makes that much room. */
  height?: number;
  /** The share of the window's width that it starts with, in front on the left. */
  share?: number;
  /** It shows no file, so all tabs have the one copy. */
  isShared?: true;
}

export const PANELS: PanelKind[] = [
  { id: 'viewport', title: 'Viewport', place: 'centre' },
  { id: 'outliner', title: 'Outliner', place: 'left' },
  { id: 'properties', title: 'Properties', place: 'right' },
  { id: 'materials', title: 'Materials', place: 'below' },
  { id: 'timeline', title: 'Timeline', place: 'below', height: 260 },
  { id: 'references', title: 'References', place: 'below' },
  { id: 'problems', title: 'Problems', place: 'below' },
  { id: 'compare', title: 'Compare', place: 'below' },
  { id: 'contents', title: 'Contents', place: 'left' },
  { id: 'tours', title: 'Tours', place: 'left' },
  { id: 'collision', title: 'Collision', place: 'right' },
  { id: 'physics', title: 'Physics', place: 'left' },
  { id: 'pipeline', title: 'Pipeline', place: 'right' },
  { id: 'ownership', title: 'Ownership', place: 'right' },
  { id: 'library', title: 'Library', place: 'left', share: 0.62, isShared: true },
];
