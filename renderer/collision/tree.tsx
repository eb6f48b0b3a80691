import { Box, Check, ChevronDown, ChevronRight, TriangleAlert, Unlink } from 'lucide-react';
import { useMemo, useState, type KeyboardEvent } from 'react';
import { useStore } from 'zustand';
import { ENGINES } from '../../shared/collision/naming';
import { prefixOf } from '../../shared/collision/node';
import { TYPE_LABELS } from '../../shared/collision/settings';
import type { StoredNode } from '../../shared/collision/stored';
import type { Key } from '../../shared/xml/key';
import { useSessionState } from '../store/session';
import { Badge } from '../ui/badge';
import '../ui/checkbox.css';
import type { Modifiers } from '../ui/numbers';
import { VirtualList } from '../ui/virtual-list';
import type { Collider } from './collider';
import type { DraftState } from './draft';
import { rowsOf, type Row } from './rows';
import { hullColor } from './shape-drawing';

/** A node with more sources than this starts folded. */
const MOST_UNFOLDED = 12;

/** With `choice`, each row is a source to tick. Otherwise a mesh's row selects it, and a node's row shows the node. */
export function Tree({ collider, query, choice }: { collider: Collider; query: string; choice?: DraftState }) {
  const { session } = collider;
  const { collision, roles, current, draft } = useStore(collider.store);
  const selection = useSessionState(session, (state) => state.selection);
  const selected = useMemo(() => new Set(selection), [selection]);
  const [folds, setFolds] = useState<ReadonlyMap<Key, boolean>>(new Map());
  const rows = useMemo(() => {
    const isOpen = ({ key, meshes }: StoredNode) =>
      Boolean(query) || (folds.get(key) ?? meshes.length <= MOST_UNFOLDED);
    const choosingFor = draft && { key: draft.old?.key };
    return rowsOf({ scene: session.scene, nodes: collision?.nodes ?? [], roles, query, isOpen, choosingFor });
  }, [session, collision, roles, query, folds, draft]);

  function isMarked(row: Row): boolean {
    if (row.kind === 'node') return choice ? choice.merged.includes(row.stored.key) : row.stored.key === current;
    if (row.kind === 'gone') return false;
    return choice ? choice.meshes.has(row.role.placement) : selected.size > 0 && selected.has(row.role.placement.path);
  }
  const [moved, setCursor] = useState<number>();
  const marked = rows.findIndex(isMarked);
  // A click in the viewport takes the cursor along, so that Enter and Delete act on what is marked.
  const hasLeft =
    !draft && moved !== undefined && rows[moved]?.kind !== 'gone' && !(rows[moved] && isMarked(rows[moved]));
  const cursor = Math.min(moved === undefined || (hasLeft && marked >= 0) ? marked : moved, rows.length - 1);
  const fold = (key: Key, isOpen: boolean) => setFolds(new Map(folds).set(key, isOpen));

  function press(index: number, { shiftKey, ctrlKey, metaKey }: Modifiers) {
    const row = rows[index];
    const from = shiftKey && cursor >= 0 ? cursor : index;
    const range = rows.slice(Math.min(from, index), Math.max(from, index) + 1);
    const meshes = range.flatMap((each) => (each.kind === 'mesh' ? each.role : []));
    setCursor(index);
    if (draft && row.kind === 'node') return draft.toggleNode(row.stored, !isMarked(row));
    const usable = meshes.flatMap(({ isExcluded, placement }) => (isExcluded ? [] : placement));
    if (draft) return draft.toggle(usable, !isMarked(row));
    collider.store.setState({ current: row.kind === 'node' ? row.stored.key : undefined });
    const paths = meshes.map(({ placement }) => placement.path);
    const kept = shiftKey || ctrlKey || metaKey ? selection.filter((path) => !paths.includes(path)) : [];
    session.select((ctrlKey || metaKey) && isMarked(row) ? kept : [...kept, ...paths]);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[cursor] as Row | undefined;
    const stored = !draft && row?.kind === 'node' ? row.stored : undefined;
    if (event.key === ' ' && row) press(cursor, { ...event, ctrlKey: true });
    else if ((event.key === 'Enter' || event.key === 'F2') && !draft) collider.start(stored);
    // Here it must never delete a source from the model.
    else if (event.key === 'Delete') void (stored?.key === current && stored && collider.remove(stored.key));
    else if (stored && (event.key === 'ArrowLeft' || event.key === 'ArrowRight')) {
      fold(stored.key, event.key === 'ArrowRight');
    } else return;
    event.preventDefault();
  }

  return (
    <VirtualList
      role="tree"
      aria-label={draft ? 'Sources' : 'Collision and sources'}
      aria-multiselectable
      className="collision-tree"
      count={rows.length}
      cursor={cursor}
      reveal={cursor}
      onCursor={(index, keys) => (draft ? setCursor(index) : press(index, keys))}
      onKeyDown={onKeyDown}
    >
      {(index, cell) => {
        const row = rows[index];
        const flags = row.kind === 'node' ? row.stored.node : row.kind === 'mesh' ? row.role : undefined;
        const prefix = flags ? prefixOf(flags) : '';
        const Chevron = row.kind === 'node' && row.isOpen ? ChevronDown : ChevronRight;
        return (
          <div
            {...cell}
            key={index}
            role="treeitem"
            className="ui-row collision-row"
            aria-level={row.level}
            aria-expanded={row.kind === 'node' && !draft ? row.isOpen : undefined}
            {...{ [draft ? 'aria-checked' : 'aria-selected']: isMarked(row) }}
            data-selected={(draft && isMarked(row)) || undefined}
            onClick={(event) => press(index, event)}
            onDoubleClick={() => row.kind === 'node' && collider.start(row.stored)}
          >
            {draft ? (
              <span className="ui-check">
                <Check size={11} strokeWidth={3} />
              </span>
            ) : row.kind === 'node' ? (
              <Chevron
                size={12}
                onClick={() => fold(row.stored.key, !row.isOpen)}
                onDoubleClick={(event) => event.stopPropagation()}
              />
            ) : null}
            <Mark row={row} />
            <span className="ui-clip" title={row.name}>
              <span className="ui-dim collision-prefix">{prefix}</span>
              {row.name}
              {row.kind === 'mesh' && row.within && <span className="ui-dim"> in {row.within}</span>}
            </span>
            <Remark row={row} />
          </div>
        );
      }}
    </VirtualList>
  );
}

function Mark({ row }: { row: Row }) {
  if (row.kind === 'node') return <i style={{ background: hullColor(row.place) }} />;
  return row.kind === 'gone' ? <Unlink size={12} /> : <Box size={12} />;
}

function Remark({ row }: { row: Row }) {
  if (row.kind === 'gone') return <Badge tone="warning">gone</Badge>;
  if (row.kind === 'node') {
    const { stale, node } = row.stored;
    if (!stale) return <Badge>{TYPE_LABELS[node.recipe.type]}</Badge>;
    return (
      <Badge icon={TriangleAlert} tone="warning" title={`Stale, because ${stale}`}>
        stale
      </Badge>
    );
  }
  const { named, isReplaced, isExcluded, type } = row.role;
  if (named && !isReplaced) {
    return (
      <Badge tone="info" title="Its name makes it collision">
        {ENGINES[named.engine]}
      </Badge>
    );
  }
  const remark = isExcluded ? 'not collidable' : isReplaced ? 'replaced' : type !== 'mesh' && type;
  return remark ? <Badge>{remark}</Badge> : null;
}
