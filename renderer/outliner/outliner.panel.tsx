import { Eye, Focus, Layers, ListTree, SearchX } from 'lucide-react';
import { useStore } from 'zustand';
import { messageOf } from '../../shared/errors';
import { useSessionState, type Session } from '../store/session';
import { IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { Menu, MenuItem } from '../ui/menu';
import { Panel } from '../ui/panel';
import { SearchField } from '../ui/search-field';
import { Select } from '../ui/select';
import { useUnhurried } from '../ui/use-unhurried';
import { nodeCommands } from './commands';
import { outlineOf } from './outline';
import './outliner.css';
import { Tree } from './tree';

export default function Outliner({ session }: { session: Session }) {
  const outline = outlineOf(session);
  const { query, layers } = useStore(outline.store);
  const isOpening = useSessionState(session, (state) => !state.opened);
  const rows = useUnhurried(session, outline.rows);
  const tools = (
    <>
      <SearchField label="Search nodes" value={query} onChange={(text) => outline.search(text)} />
      {layers.length > 0 && <LayerMenu session={session} layers={layers} />}
      <ViewButtons session={session} />
    </>
  );
  return (
    <Panel label="Outliner" tools={tools}>
      <SceneChooser session={session} shown={rows?.root.node.key} />
      {rows && rows.count > 1 ? (
        <Tree outline={outline} rows={rows} />
      ) : query.trim() ? (
        <Empty icon={SearchX} title="No node matches">
          Try fewer letters, or press Escape to clear the search.
        </Empty>
      ) : (
        !isOpening && (
          <Empty icon={ListTree} title="No nodes">
            The Contents panel lists what the file holds.
          </Empty>
        )
      )}
    </Panel>
  );
}

function ViewButtons({ session }: { session: Session }) {
  const hasSelection = useSessionState(session, (state) => state.selection.length > 0);
  const isIsolating = useSessionState(session, (state) => state.isolated.size > 0);
  const isHiding = useSessionState(session, (state) => state.hidden.size + state.hiddenLayers.size > 0);
  return (
    <>
      <IconButton
        icon={Focus}
        label="Isolate selection"
        isSelected={isIsolating}
        isDisabled={!hasSelection && !isIsolating}
        onPress={() => (isIsolating ? session.store.setState({ isolated: new Set() }) : nodeCommands.isolate(session))}
      />
      <IconButton
        icon={Eye}
        label="Show all"
        isDisabled={!isHiding && !isIsolating}
        onPress={() => nodeCommands['show-all'](session)}
      />
    </>
  );
}

function LayerMenu({ session, layers }: { session: Session; layers: string[] }) {
  const hidden = useSessionState(session, (state) => state.hiddenLayers);
  return (
    <Menu
      trigger={<IconButton icon={Layers} label="Layers" />}
      selectionMode="multiple"
      escapeKeyBehavior="none"
      selectedKeys={layers.filter((layer) => !hidden.has(layer))}
      onSelectionChange={(shown) =>
        session.store.setState({
          hiddenLayers: new Set(layers.filter((layer) => shown !== 'all' && !shown.has(layer))),
        })
      }
    >
      {layers.map((layer) => (
        <MenuItem key={layer} id={layer} label={layer} />
      ))}
    </Menu>
  );
}

function SceneChooser({ session, shown }: { session: Session; shown?: number }) {
  const scenes = useSessionState(session, (state) => state.workspace?.scenes);
  if (!scenes || scenes.length < 2) return null;
  const show = (scene: number) =>
    session.workspace.call('showScene', scene).then(
      () => nodeCommands['show-all'](session),
      (error) => session.store.setState({ error: messageOf(error) }),
    );
  return (
    <div className="outliner-scenes">
      <span className="ui-dim">Scene</span>
      <Select
        label="Scene"
        value={shown}
        options={scenes.map(({ key, name }) => ({ id: key, label: name }))}
        onChange={show}
      />
    </div>
  );
}
