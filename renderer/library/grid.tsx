import { CircleAlert, CircleCheck, FolderOpen, SearchX } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type DragEvent, type KeyboardEvent, type MouseEvent } from 'react';
import { hasImageName } from '../../shared/formats/image-file';
import type { Item, Shelf } from '../../shared/ipc/library';
import { fileNameOf } from '../../shared/library/paths';
import { Button } from '../ui/button';
import { Empty } from '../ui/empty';
import { ContextMenu } from '../ui/menu';
import { VirtualList, type Cell } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { ACTION_IDS, ActionItems, actionOf, may, run, targetOf } from './actions';
import { startAdding } from './dialogs/add';
import { Marks, marksOf } from './marks';
import { ask, attempt, useLibrary } from './store';
import { TEXTURE_DRAG } from './texture-drag';
import { DWELL_MS, Thumbnail } from './thumbnail';
import { toggled } from './toggled';
import { FILES_DRAG, SHELF_NAMES } from './tree';
import { pathOf, type Target } from './use-asked';
import { PAGE, usePages, type Search } from './use-pages';
import { sentence } from './words';

const TILE = { width: 112, height: 132 };

type Keys = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export function Grid({ selection, changes }: { selection?: Target; changes?: number }) {
  const { shelf, folder, words, filters, selected } = useLibrary();
  const search: Search = { shelf, query: { ...filters, folder, words: words.match(/\S+/g) ?? [] } };
  const { found, isCurrent, want, at, indexOf } = usePages(search);
  const [moved, setMoved] = useState<{ question?: string; index: number }>({ index: -1 });
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  const anchor = useRef(0);
  const picks = useRef(0);
  const chosen = useMemo(() => new Set(selected), [selected]);
  const active = indexOf((item) => pathOf(item) === selected.at(-1));
  // A key can take the cursor to a page that is not there yet.
  const cursor = moved.question === found?.question && moved.index >= 0 ? moved.index : active;

  async function pick(index: number, { shiftKey, ctrlKey, metaKey }: Partial<Keys> = {}) {
    const turn = ++picks.current;
    if (!shiftKey) anchor.current = index;
    const [offset, limit] = [Math.min(anchor.current, index), Math.abs(anchor.current - index) + 1];
    let items = Array.from({ length: limit }, (_, step) => at(offset + step));
    if (items.includes(undefined)) {
      setMoved({ question: found?.question, index });
      ({ items } = await ask('browse', { ...search, offset, limit }));
      await want(Math.floor(index / PAGE));
    }
    if (turn !== picks.current) return;
    const paths = (index < anchor.current ? items.toReversed() : items).map((item) => pathOf(item!));
    setMoved({ index: -1 });
    useLibrary.setState({ selected: ctrlKey || metaKey ? [...toggled(chosen, paths)] : paths });
  }

  function onKeyDown(event: KeyboardEvent) {
    const isChord = event.ctrlKey || event.metaKey;
    const id = ACTION_IDS.find((each) => actionOf(each).key?.toLowerCase() === event.key.toLowerCase());
    if (isChord && event.code === 'KeyA' && found) {
      anchor.current = found.total - 1;
      void attempt(pick(0, { shiftKey: true }));
    } else if (id && !isChord) {
      const item = selected.length === 1 && at(active);
      if (item || selection) run(id, item ? targetOf(item) : selection!);
    } else return;
    event.preventDefault();
  }

  function onContextMenu({ currentTarget, target, clientX, clientY }: MouseEvent) {
    const box = target === currentTarget && currentTarget.querySelector('[data-cursor]')?.getBoundingClientRect();
    if (box) setMenuAt({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
    else if ((target as Element).closest('[role=option]')) setMenuAt({ x: clientX, y: clientY });
  }

  const place = shelf === 'folder' ? folder || SHELF_NAMES.folder : SHELF_NAMES[shelf];
  const isSearch = !!words.trim() || Object.values(filters).some((value) => value !== undefined);
  return (
    <div className="library-grid" aria-busy={!isCurrent}>
      {found?.total ? (
        <VirtualList
          key={`${shelf} ${folder}`}
          role="listbox"
          aria-label="Assets"
          aria-multiselectable
          data-takes="select-all"
          count={found.total}
          rowHeight={TILE.height}
          cellWidth={TILE.width}
          cursor={cursor}
          reveal={cursor}
          onCursor={(index, { shiftKey }) => void attempt(pick(index, { shiftKey }))}
          onKeyDown={onKeyDown}
          onContextMenu={onContextMenu}
        >
          {(index, cell) => (
            <Tile
              key={index}
              cell={cell}
              index={index}
              total={found.total}
              item={at(index)}
              chosen={chosen}
              want={want}
              pick={(keys) => void attempt(pick(index, keys))}
            />
          )}
        </VirtualList>
      ) : (
        found && <Nothing error={found.error} isSearch={isSearch} changes={changes} />
      )}
      <footer>
        <span className="ui-clip">{place}</span>
        <span className="ui-count">
          {selected.length > 1 && `${selected.length.toLocaleString('en')} of `}
          {found && counted(found.total, 'asset')}
        </span>
      </footer>
      {menuAt && selection && (
        <ContextMenu label="Asset" at={menuAt} onClose={() => setMenuAt(undefined)}>
          <ActionItems target={selection} />
        </ContextMenu>
      )}
    </div>
  );
}

interface TileProps {
  cell: Cell;
  index: number;
  total: number;
  item?: Item;
  chosen: ReadonlySet<string>;
  want: (page: number) => unknown;
  pick: (keys?: Keys) => void;
}

function Tile({ cell, index, total, item, chosen, want, pick }: TileProps) {
  const page = Math.floor(index / PAGE);
  useEffect(() => {
    const timer = setTimeout(want, DWELL_MS, page);
    return () => clearTimeout(timer);
  }, [want, page]);
  const common = {
    ...cell,
    role: 'option',
    className: 'library-tile',
    'aria-posinset': index + 1,
    'aria-setsize': total,
  };
  if (!item) {
    return (
      <div {...common} aria-label="Loading" aria-selected={false}>
        <span className="library-thumbnail" />
      </div>
    );
  }
  const path = pathOf(item);
  const [name, isChosen] = [fileNameOf(path), chosen.has(path)];
  const marks = marksOf(item).map(({ words }) => words);

  function startDrag({ dataTransfer, currentTarget }: DragEvent) {
    if (hasImageName(path)) dataTransfer.setData(TEXTURE_DRAG, path);
    dataTransfer.setData(FILES_DRAG, JSON.stringify(isChosen ? [...chosen] : [path]));
    // Beside the pointer, so that it does not cover the surface.
    dataTransfer.setDragImage(currentTarget.firstElementChild!, 0, 0);
  }

  return (
    <div
      {...common}
      aria-label={[name, ...marks].join(', ')}
      aria-selected={isChosen}
      title={[path, ...marks.map(sentence)].join('\n')}
      draggable
      onDragStart={startDrag}
      onClick={pick}
      onDoubleClick={() => run('open', targetOf(item))}
      onContextMenu={() => isChosen || pick()}
    >
      <Thumbnail path={path} hash={item.thumbnail} />
      <span className="ui-clip">{name}</span>
      <Marks status={item} />
    </div>
  );
}

const NOTHING: Record<Shelf, string> = {
  folder: 'The library is empty',
  textures: 'The library has no textures',
  changes: 'You have no changes',
  locked: 'Nothing is checked out',
  deleted: 'Nothing is deleted',
};

function Nothing({ error, isSearch, changes }: { error?: string; isSearch: boolean; changes?: number }) {
  const { shelf, folder } = useLibrary();
  if (error) return <Empty icon={CircleAlert} title={error} />;
  if (isSearch) {
    const widen = () => useLibrary.setState({ shelf: 'folder', folder: '' });
    return (
      <Empty icon={SearchX} title="Nothing matches">
        {(folder || shelf !== 'folder') && <Button onPress={widen}>Search All Assets</Button>}
      </Empty>
    );
  }
  if (shelf !== 'folder' || folder)
    return <Empty icon={CircleCheck} title={folder ? 'This folder is empty' : NOTHING[shelf]} />;
  return (
    <Empty icon={FolderOpen} title={NOTHING.folder}>
      {may('artist') && (
        <>
          <p>Drop files here. A model brings its textures and references along.</p>
          <Button primary onPress={() => void attempt(startAdding(changes ? [''] : 'files'))}>
            {changes ? `Add the ${counted(changes, 'File')} in This Folder…` : 'Add Files…'}
          </Button>
        </>
      )}
    </Empty>
  );
}
