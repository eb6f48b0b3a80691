import { ChevronDown, ChevronRight, Library, SearchX, TriangleAlert } from 'lucide-react';
import { useCallback, useMemo, useState, type KeyboardEvent } from 'react';
import { jumpTo } from '../outliner/jump';
import { toggled } from '../outliner/placements';
import { useSessionState, type Session } from '../store/session';
import { Empty } from '../ui/empty';
import { OwnerBadge } from '../ui/origin-badges';
import { Panel } from '../ui/panel';
import { SearchField } from '../ui/search-field';
import { useAnswer } from '../ui/use-answer';
import { useOnScreen } from '../ui/use-on-screen';
import { VirtualList } from '../ui/virtual-list';
import { counted } from '../ui/words';
import './contents.css';
import { linesOf } from './lines';

export default function Contents({ session }: { session: Session }) {
  const [isOnScreen, panel] = useOnScreen();
  const ask = useCallback(() => session.workspace.call('contents', null), [session]);
  const { value: contents, error } = useAnswer(session, isOnScreen ? ask : undefined);
  const inspected = useSessionState(session, (state) => state.inspected);
  const [query, setQuery] = useState('');
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [cursor, setCursor] = useState(-1);
  const lines = useMemo(() => linesOf(contents ?? [], query, closed), [contents, query, closed]);

  function go(index: number) {
    const line = lines[index];
    setCursor(index);
    if (line.kind === 'item') void jumpTo(session, line.key);
  }

  function press(index: number) {
    const line = lines[index];
    if (line.kind === 'library') setClosed(toggled(closed, line.title));
    go(index);
  }

  // One owner for all would be the same badge on every line.
  const hasOwners = useMemo(
    () => new Set(contents?.flatMap(({ items }) => items.map(({ owner }) => owner))).size > 1,
    [contents],
  );

  function onKeyDown(event: KeyboardEvent) {
    const line = cursor < 0 ? undefined : lines.at(cursor);
    const arrow = line?.kind === 'library' && (line.isOpen ? 'ArrowLeft' : 'ArrowRight');
    if (!line || ![arrow, 'Enter', ' '].includes(event.key)) return;
    event.preventDefault();
    press(cursor);
  }

  function search(text: string) {
    setQuery(text);
    setClosed(new Set());
    setCursor(-1);
  }

  return (
    <Panel ref={panel} label="Contents" tools={<SearchField label="Search contents" value={query} onChange={search} />}>
      {lines.length ? (
        <VirtualList
          role="tree"
          aria-label="Contents"
          className="contents"
          count={lines.length}
          cursor={cursor}
          reveal={cursor}
          onCursor={go}
          onKeyDown={onKeyDown}
        >
          {(index, cell) => {
            const line = lines[index];
            const row = {
              ...cell,
              role: 'treeitem',
              className: `ui-row contents-${line.kind}`,
              onClick: () => press(index),
            };
            return line.kind === 'library' ? (
              <div key={index} {...row} aria-level={1} aria-expanded={line.isOpen}>
                {line.isOpen ? <ChevronDown size={12} /> : <ChevronRight size={12} />}
                <strong className="ui-clip">{line.title}</strong>
                <span className="ui-dim">{line.count.toLocaleString('en')}</span>
              </div>
            ) : (
              <div key={index} {...row} aria-level={2} aria-selected={line.key === inspected}>
                <span className="ui-clip" title={line.id ? `${line.name} (id ${line.id})` : line.name}>
                  {line.name}
                </span>
                <span className="ui-clip ui-dim contents-note" title={line.note}>
                  {line.note}
                </span>
                {hasOwners && line.owner && <OwnerBadge owner={line.owner} />}
                {line.users !== undefined && (
                  <span className="ui-dim contents-users">{counted(line.users, 'user')}</span>
                )}
              </div>
            );
          }}
        </VirtualList>
      ) : error !== undefined ? (
        <Empty icon={TriangleAlert} title="The contents cannot be listed">
          {error}
        </Empty>
      ) : query.trim() ? (
        <Empty icon={SearchX} title="Nothing matches">
          Search by name, id, library, owner or note.
        </Empty>
      ) : (
        contents && (
          <Empty icon={Library} title="The file's libraries are empty">
            Open a file that holds geometry, materials or scenes.
          </Empty>
        )
      )}
    </Panel>
  );
}
