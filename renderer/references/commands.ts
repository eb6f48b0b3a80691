import type { Key } from '../../shared/xml/key';
import { selected } from '../outliner/commands';
import type { Session } from '../store/session';

/** The material that Properties shows, or else the selected nodes. */
function chosenAssets(session: Session): Key[] {
  const material = session.scene.get('material', session.store.getState().inspected);
  return material ? [material.key] : [...new Set(selected(session).map(({ node }) => node.key))];
}

export const referenceCommands = {
  'add-reference': ({ workspace }) => workspace.call('addFile', 'reference'),
  import: ({ workspace }) => workspace.call('addFile', 'import'),
  embed: ({ workspace }) => workspace.call('startEmbedding', null),
  extract: (session) => session.workspace.call('extract', chosenAssets(session)),
  pack: ({ workspace }) => workspace.call('pack', null),
  relink: ({ workspace }) => workspace.call('relinkFolder', null),
  'reload-references': ({ workspace }) => workspace.call('reloadReferences', null),
} satisfies Record<string, (session: Session) => Promise<void>>;
