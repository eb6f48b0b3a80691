import { collisionCommands, deleteCollision } from '../collision/entry';
import { compareCommands } from '../compare/commands';
import { materialCommands } from '../materials/actions';
import { nodeCommands } from '../outliner/commands';
import { startUpdate } from '../ownership/updating';
import { convertCommands } from '../convert/commands';
import { referenceCommands } from '../references/commands';
import type { Session } from '../store/session';
import { timelineCommands } from '../timeline/commands';
import { deletePoint, tourCommands } from '../tours/commands';
import { viewportCommands } from '../viewport/commands';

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
