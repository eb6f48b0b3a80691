import { Box, ChevronDown, ChevronRight, Globe, Link2, SwatchBook } from 'lucide-react';
import { useMemo, useState, type KeyboardEvent, type MouseEvent } from 'react';
import type { Physics } from '../../shared/physics/types';
import { toggled } from '../outliner/placements';
import { useSessionState, type Session } from '../store/session';
import { VirtualList } from '../ui/virtual-list';
import { rowsOf } from './rows';

const ICONS = { scene: Globe, body: Box, constraint: Link2, material: SwatchBook };

/** A row shows its fields in Properties, and a body's selects its node too. */
export function PhysicsList({ session, physics }: { session: Session; physics: Physics }) {
  const { scene, store } = session;
  const inspected = useSessionState(session, (state) => state.inspected);
  const selection = useSessionState(session, (state) => state.selection);
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [lastCursor, setCursor] = useState(-1);
  const rows = useMemo(() => rowsOf(physics, closed), [physics, closed]);
  const selected = selection.map((path) => scene.at(path)?.node.key);
  const isSelected = (index: number) => {
    const row = rows.at(index);
    return (
      !!row &&
      row.kind !== 'group' &&
      (row.key === inspected || (row.node !== undefined && selected.includes(row.node)))
    );
  };
  const holdsCursor = lastCursor >= 0 && (rows.at(lastCursor)?.kind === 'group' || isSelected(lastCursor));
  const cursor = holdsCursor ? lastCursor : rows.findIndex((_, index) => isSelected(index));

  function go(index: number, { ctrlKey, metaKey }: MouseEvent | KeyboardEvent) {
    const row = rows[index];
    setCursor(index);
    if (row.kind === 'group') return;
    const own =
      row.node === undefined
        ? []
        : scene
            .placementsOf(row.node)
            .slice(0, 1)
            .map(({ path }) => path);
    const kept = ctrlKey || metaKey ? selection.filter((path) => !own.includes(path)) : [];
    store.setState({ inspected: row.key, selection: [...kept, ...own] });
  }

  function press(index: number, event: MouseEvent | KeyboardEvent) {
    if (rows[index].kind === 'group') setClosed(toggled(closed, rows[index].name));
    go(index, event);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = cursor < 0 ? undefined : rows[cursor];
    const arrow = row?.kind === 'group' && (row.isOpen ? 'ArrowLeft' : 'ArrowRight');
    if (!row || ![arrow, 'Enter', ' ', 'Delete'].includes(event.key)) return;
    // The window's own Delete would take the body's node.
    event.preventDefault();
    event.stopPropagation();
    if (event.key !== 'Delete') press(cursor, event);
    else if (row.kind !== 'group' && row.kind !== 'scene') void deleteRow(session, row.key);
  }

  return (
    <VirtualList
      role="tree"
      aria-label="Physics"
      aria-multiselectable
      count={rows.length}
      cursor={cursor}
      reveal={cursor}
      onCursor={go}
      onKeyDown={onKeyDown}
    >
      {(index, cell) => {
        const row = rows[index];
        const common = {
          ...cell,
          role: 'treeitem',
          className: `ui-row physics-row physics-${row.kind}`,
          onClick: (event: MouseEvent) => press(index, event),
        };
        if (row.kind === 'group') {
          return (
            <div key={index} {...common} aria-level={1} aria-expanded={row.isOpen}>
              {row.isOpen ? <ChevronDown size={12} /> : <ChevronRight size={12} />}
              <strong>{row.name}</strong>
              <span className="ui-dim">{row.count.toLocaleString('en')}</span>
            </div>
          );
        }
        const Icon = ICONS[row.kind];
        return (
          <div key={index} {...common} aria-level={row.kind === 'scene' ? 1 : 2} aria-selected={isSelected(index)}>
            <Icon size={12} />
            <span className="ui-clip" title={row.name}>
              {row.name}
            </span>
            <span className="ui-dim physics-note">{row.note}</span>
          </div>
        );
      }}
    </VirtualList>
  );
}

export async function deleteRow(session: Session, element: number): Promise<void> {
  const { status } = await session.edit({ kind: 'removePhysics', element });
  if (status === 'applied') session.store.setState({ inspected: undefined });
}
