import { Minus, Plus, RefreshCw, Shield, type LucideIcon } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Entry, IgnoredEntry, Preview } from '../../shared/update/types';
import { ROW_HEIGHT, VirtualList } from '../ui/virtual-list';
import { AssetLabel } from './asset-label';

type List = 'ignored' | 'updated' | 'added' | 'removed';

const LISTS: [List, title: string, LucideIcon][] = [
  ['ignored', 'Ignored, because another tool owns it', Shield],
  ['updated', 'Updated', RefreshCw],
  ['added', 'Added', Plus],
  ['removed', 'Removed', Minus],
];

const MOST_SHOWN = 16;

interface Row {
  list: List;
  heading?: { title: string; Icon: LucideIcon };
  entry?: Entry | IgnoredEntry;
}

interface ChangeListProps {
  preview: Preview;
  accepted: ReadonlySet<string>;
  onToggle: (label: string) => void;
  /** Stands in for an empty list. */
  children: ReactNode;
}

export function ChangeList({ preview, accepted, onToggle, children }: ChangeListProps) {
  const [cursor, setCursor] = useState(-1);
  const rows = useMemo(
    () =>
      LISTS.flatMap(([list, title, Icon]): Row[] =>
        preview[list].length
          ? [{ list, heading: { title, Icon } }, ...preview[list].map((entry) => ({ list, entry }))]
          : [],
      ),
    [preview],
  );
  if (!rows.length) return children;
  return (
    <VirtualList
      className="update-changes"
      role="list"
      aria-label="Changes"
      style={{ flexBasis: Math.min(rows.length, MOST_SHOWN) * ROW_HEIGHT }}
      count={rows.length}
      cursor={cursor}
      reveal={cursor}
      onCursor={setCursor}
    >
      {(index, cell) => {
        const { list, heading, entry } = rows[index];
        return (
          <div key={index} {...cell} role="listitem" className="ui-row" data-list={list} data-heading={heading && true}>
            {heading && (
              <>
                <heading.Icon size={13} />
                {heading.title}
                <span className="ui-count">{preview[list].length.toLocaleString('en')}</span>
              </>
            )}
            {entry && (
              <>
                <AssetLabel asset={entry} />
                <span className="ui-clip ui-dim update-what">{entry.changes.join(', ')}</span>
              </>
            )}
            {entry && 'owner' in entry && (
              <label title={`${entry.owner} owns it. Accepting takes the export’s change and keeps the others.`}>
                <input
                  type="checkbox"
                  aria-label={`Accept ${entry.name}`}
                  checked={accepted.has(entry.label)}
                  onChange={() => onToggle(entry.label)}
                />
                Accept
              </label>
            )}
          </div>
        );
      }}
    </VirtualList>
  );
}
