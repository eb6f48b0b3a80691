import { Ellipsis, Palette, Plus, SearchX, Wrench } from 'lucide-react';
import { useCallback, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { useStore } from 'zustand';
import type { Material } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import { useSessionState, type Session } from '../store/session';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty } from '../ui/empty';
import { ContextMenu, Menu } from '../ui/menu';
import { Panel } from '../ui/panel';
import { SearchField } from '../ui/search-field';
import { Select } from '../ui/select';
import { useAnswer } from '../ui/use-answer';
import { useSceneItem } from '../ui/use-scene-item';
import { VirtualList } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { newMaterial, outcomeOf, removing } from './actions';
import { useMaterials } from './material-list';
import { MaterialPicker } from './material-picker';
import './materials.css';
import { FileItems, MaterialItems } from './menus';
import { Tile } from './tile';
import { materialsUnder, userCountsOf } from './usage';

const FILTERS = [
  { id: 'all', label: 'All' },
  { id: 'used', label: 'In the scene' },
  { id: 'unused', label: 'Not in the scene' },
  { id: 'selected', label: 'On the selection' },
] as const;

export default function Materials({ session }: { session: Session }) {
  const [query, setQuery] = useState('');
  const [filter, setFilter] = useState<(typeof FILTERS)[number]['id']>('all');
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  const [renamed, setRenamed] = useState<Key>();
  const [replaced, setReplaced] = useState<Material>();
  const panel = useRef<HTMLElement>(null);
  const found = useMaterials(session, query);
  const counts = useStore(userCountsOf(session));
  const outcome = useStore(outcomeOf(session));
  const selection = useSessionState(session, (state) => state.selection);
  const revision = useSessionState(session, (state) => state.workspace?.revision);
  const inspected = useSessionState(session, (state) => state.inspected);
  const isOpening = useSessionState(session, (state) => !state.opened);
  const current = useSceneItem(session, 'material', inspected);
  const libraries = useAnswer(
    session,
    useCallback(() => session.workspace.call('libraries', null), [session]),
  );
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the scene changes in place, and the revision says when
  const used = useMemo(() => materialsUnder(session.scene, selection), [session, selection, revision]);
  const materials = useMemo(() => {
    if (filter === 'all') return found;
    return found.filter(({ key }) =>
      filter === 'selected' ? used.has(key) : !counts?.get(key) === (filter === 'unused'),
    );
  }, [found, filter, used, counts]);
  const cursor = useMemo(() => materials.findIndex(({ key }) => key === inspected), [materials, inspected]);

  function onKeyDown(event: KeyboardEvent) {
    if (!current || event.target !== event.currentTarget) return;
    if (event.key === 'F2') setRenamed(current.key);
    else if (event.key === 'Delete') void removing(session, { kind: 'deleteMaterial', material: current.key });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function endRenaming() {
    setRenamed(undefined);
    if (document.activeElement === document.body) panel.current?.querySelector<HTMLElement>('.ui-list')?.focus();
  }

  const items = current && (
    <MaterialItems
      session={session}
      material={current}
      hasUsers={!!counts?.get(current.key)}
      isOnSelection={used.has(current.key)}
      // The menu hands the focus back as it closes.
      onRename={() => requestAnimationFrame(() => requestAnimationFrame(() => setRenamed(current.key)))}
      onReplace={() => setReplaced(current)}
    />
  );
  const tools = (
    <>
      <SearchField label="Search materials" value={query} onChange={setQuery} />
      <Select label="Materials to show" value={filter} options={FILTERS} onChange={setFilter} />
      <IconButton icon={Plus} label="New material" onPress={() => newMaterial(session)} />
      <Menu
        aria-label="This material"
        trigger={<IconButton icon={Ellipsis} label="This material" isDisabled={!current} />}
      >
        {items}
      </Menu>
      <Menu aria-label="Tidying and libraries" trigger={<IconButton icon={Wrench} label="Tidying and libraries" />}>
        <FileItems session={session} libraries={libraries.value ?? []} />
      </Menu>
      <span className="ui-count ui-clip" aria-live="polite">
        {(outcome.revision === revision && outcome.text) || counted(materials.length, 'material')}
      </span>
    </>
  );
  return (
    <Panel ref={panel} label="Materials" tools={tools}>
      {materials.length ? (
        <VirtualList
          role="listbox"
          aria-label="Materials"
          className="materials-grid"
          count={materials.length}
          cellWidth={88}
          rowHeight={96}
          cursor={cursor}
          reveal={inspected}
          onCursor={(index) => session.store.setState({ inspected: materials[index].key })}
          onKeyDown={onKeyDown}
        >
          {(index, cell) => {
            const { key } = materials[index];
            return (
              <Tile
                key={key}
                {...{ cell, session }}
                material={key}
                users={counts && (counts.get(key) ?? 0)}
                isOnSelection={used.has(key)}
                onRenamed={renamed === key ? endRenaming : undefined}
                onMenu={setMenuAt}
              />
            );
          }}
        </VirtualList>
      ) : query.trim() || filter !== 'all' ? (
        <Empty icon={SearchX} title="No material matches">
          Try fewer letters, or show all materials.
        </Empty>
      ) : (
        !isOpening && (
          <Empty icon={Palette} title="No materials">
            Make one with the + button, then drag its swatch onto a surface.
          </Empty>
        )
      )}
      {menuAt && items && (
        <ContextMenu label="This material" at={menuAt} onClose={() => setMenuAt(undefined)}>
          {items}
        </ContextMenu>
      )}
      {replaced && <ReplaceDialog session={session} material={replaced} onClose={() => setReplaced(undefined)} />}
    </Panel>
  );
}

function ReplaceDialog({ session, material, onClose }: { session: Session; material: Material; onClose: () => void }) {
  function replace(by: Key) {
    onClose();
    void session.edit({ kind: 'replaceMaterial', material: material.key, by });
  }
  return (
    <Dialog
      title={`Replace ${material.name} everywhere with`}
      onClose={onClose}
      actions={<Button onPress={onClose}>Cancel</Button>}
    >
      <div className="materials-picker">
        <MaterialPicker session={session} current={material.key} onPick={replace} />
      </div>
    </Dialog>
  );
}
