import type { ComponentType } from 'react';
import { collisionCommands, CollisionPanel, deleteCollision } from '../collision/entry';
import { compareCommands } from '../compare/commands';
import { Compare } from '../compare/compare';
import { Contents } from '../contents/contents';
import { LibraryPanel } from '../library/entry';
import { materialCommands } from '../materials/actions';
import { Materials } from '../materials/materials';
import { nodeCommands } from '../outliner/commands';
import { Outliner } from '../outliner/outliner';
import { Ownership } from '../ownership/ownership';
import { startUpdate } from '../ownership/updating';
import { Physics } from '../physics/physics';
import { Pipeline } from '../pipeline/pipeline';
import { Problems } from '../problems/problems';
import { Properties } from '../properties/properties';
import { convertCommands } from '../convert/commands';
import { referenceCommands } from '../references/commands';
import { References } from '../references/references';
import type { Session } from '../store/session';
import { timelineCommands } from '../timeline/commands';
import { TimelinePanel } from '../timeline/timeline';
import { deletePoint, tourCommands } from '../tours/commands';
import { Tours } from '../tours/tours';
import { viewportCommands } from '../viewport/commands';
import { Viewport } from '../viewport/viewport';

export interface PanelKind {
  /** The command `panel-<id>` shows it. */
  id: string;
  title: string;
  component: ComponentType<{ session: Session }>;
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
  { id: 'viewport', title: 'Viewport', component: Viewport, place: 'centre' },
  { id: 'outliner', title: 'Outliner', component: Outliner, place: 'left' },
  { id: 'properties', title: 'Properties', component: Properties, place: 'right' },
  { id: 'materials', title: 'Materials', component: Materials, place: 'below' },
  { id: 'timeline', title: 'Timeline', component: TimelinePanel, place: 'below', height: 260 },
  { id: 'references', title: 'References', component: References, place: 'below' },
  { id: 'problems', title: 'Problems', component: Problems, place: 'below' },
  { id: 'compare', title: 'Compare', component: Compare, place: 'below' },
  { id: 'contents', title: 'Contents', component: Contents, place: 'left' },
  { id: 'tours', title: 'Tours', component: Tours, place: 'left' },
  { id: 'collision', title: 'Collision', component: CollisionPanel, place: 'right' },
  { id: 'physics', title: 'Physics', component: Physics, place: 'left' },
  { id: 'pipeline', title: 'Pipeline', component: Pipeline, place: 'right' },
  { id: 'ownership', title: 'Ownership', component: Ownership, place: 'right' },
  { id: 'library', title: 'Library', component: LibraryPanel, place: 'left', share: 0.62, isShared: true },
];

/** The panels' commands, by the ids in shared/commands.ts. */
export const PANEL_COMMANDS: Record<string, (session: Session) => unknown> = {
  ...viewportCommands,
  ...nodeCommands,
  delete: (session) => deletePoint(session) || deleteCollision(session) || nodeCommands.delete(session),
  ...timelineCommands,
  ...tourCommands,
  ...materialCommands,
  ...referenceCommands,
  ...compareCommands,
  ...convertCommands,
  ...collisionCommands,
  update: (session) => startUpdate(session),
  'update-overwritten': (session) => startUpdate(session, 'overwrite'),
};
