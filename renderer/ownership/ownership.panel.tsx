import { ChevronDown, ChevronRight, Palette, RefreshCw, SearchX } from 'lucide-react';
import { useCallback, useEffect, useMemo, useState, type KeyboardEvent } from 'react';
import type { Key } from '../../shared/xml/key';
import { jumpTo } from '../outliner/jump';
import { toggled } from '../outliner/placements';
import { useSessionState, type Session } from '../store/session';
import { IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { Panel } from '../ui/panel';
import { SearchField } from '../ui/search-field';
import { useAnswer } from '../ui/use-answer';
import { useOnScreen } from '../ui/use-on-screen';
import { VirtualList } from '../ui/virtual-list';
import { AssetLabel } from './asset-label';
import { HandOff } from './hand-off';
import './ownership.css';
import { rowsOf } from './rows';
import { TINT_TITLE, tintByOwner } from './tint';
import { startUpdate } from './updating';

interface Modifiers {
  shiftKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
}

export default function Ownership({ session }: { session: Session }) {
  const [isOnScreen, panel] = useOnScreen();
  const isTinted = useSessionState(session, ({ tint }) => tint?.title === TINT_TITLE);
  const ask = useCallback(() => session.workspace.call('owners', null), [session]);
  const { value: owners } = useAnswer(session, isOnScreen || isTinted ? ask : undefined);
  const [query, setQuery] = useState('');
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [chosen, setChosen] = useState<ReadonlySet<Key>>(new Set());
  const [{ cursor, anchor }, setPlace] = useState({ cursor: -1, anchor: 0 });
  const rows = useMemo(() => (owners ? rowsOf(owners, query, folded) : []), [owners, query, folded]);
  const selected = useMemo(() => owners?.assets.filter(({ key }) => chosen.has(key)) ?? [], [owners, chosen]);

  const paint = useCallback(
    (isOn: boolean) => session.store.setState({ tint: isOn && owners ? tintByOwner(owners) : undefined }),
    [session, owners],
  );
  useEffect(() => void (isTinted && owners && paint(true)), [isTinted, owners, paint]);

  useEffect(
    () =>
      session.store.subscribe(({ selection }, before) => {
        if (selection === before.selection || !selection.length) return;
        const keys = selection.flatMap((path) => session.scene.at(path)?.node.key ?? []);
        const index = rows.findIndex(({ asset }) => asset?.key === keys.at(-1));
        setChosen(new Set(keys));
        setPlace({ cursor: index, anchor: Math.max(0, index) });
      }),
    [session, rows],
  );

  function choose(index: number, { shiftKey, ctrlKey, metaKey }: Modifiers) {
    const row = rows[index];
    setPlace({ cursor: index, anchor: shiftKey ? anchor : index });
    const range = rows.slice(Math.min(anchor, index), Math.max(anchor, index) + 1);
    if (shiftKey) return setChosen(new Set(range.flatMap(({ asset }) => asset?.key ?? [])));
    if (!row.asset) return setChosen(new Set(row.assets.map(({ key }) => key)));
    if (ctrlKey || metaKey) return setChosen(toggled(chosen, row.asset.key));
    setChosen(new Set([row.asset.key]));
    void jumpTo(session, row.asset.key);
  }

  function foldByKey(event: KeyboardEvent) {
    const row = cursor < 0 ? undefined : rows.at(cursor);
    if (!row || row.asset || event.key !== (folded.has(row.tone.label) ? 'ArrowRight' : 'ArrowLeft')) return;
    event.preventDefault();
    setFolded(toggled(folded, row.tone.label));
  }

  const tools = (
    <>
      <SearchField label="Filter assets" value={query} onChange={setQuery} />
      <IconButton icon={Palette} label="Colour by owner" isSelected={isTinted} onPress={() => paint(!isTinted)} />
      <IconButton icon={RefreshCw} label="Update from export…" onPress={() => void startUpdate(session)} />
    </>
  );
  return (
    <Panel ref={panel} label="Ownership" tools={tools}>
      {owners && !rows.length ? (
        <Empty icon={SearchX} title={query ? 'No asset matches' : 'The file has no assets'}>
          {query ? 'Search by kind, name or owner.' : 'Bring some in with File › Import.'}
        </Empty>
      ) : (
        <VirtualList
          role="listbox"
          aria-label="Assets by owner"
          aria-multiselectable
          count={rows.length}
          cursor={cursor}
          reveal={cursor}
          onCursor={choose}
          onKeyDown={foldByKey}
        >
          {(index, cell) => {
            const row = rows[index];
            const props = { ...cell, role: 'option', onClick: (event: Modifiers) => choose(index, event) };
            if (row.asset) {
              return (
                <div
                  key={row.asset.key}
                  {...props}
                  className="ui-row ownership-asset"
                  aria-selected={chosen.has(row.asset.key)}
                >
                  <AssetLabel asset={row.asset} />
                </div>
              );
            }
            const { label, color } = row.tone;
            const isFolded = folded.has(label);
            const Chevron = isFolded ? ChevronRight : ChevronDown;
            return (
              <div
                key={label}
                {...props}
                className="ui-row ownership-owner"
                aria-selected={false}
                aria-description={isFolded ? 'Folded' : undefined}
              >
                <Chevron size={12} onClick={(event) => (event.stopPropagation(), setFolded(toggled(folded, label)))} />
                <i style={{ background: color }} />
                <span className="ui-clip">{label}</span>
                <span className="ui-count">{row.assets.length.toLocaleString('en')}</span>
              </div>
            );
          }}
        </VirtualList>
      )}
      {owners && <HandOff session={session} owners={owners} selected={selected} />}
    </Panel>
  );
}
