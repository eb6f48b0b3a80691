import { Bell, ChevronRight, Folder, Image, Library, Lock, Pencil, Trash2, type LucideIcon } from 'lucide-react';
import { useMemo, useState, type DragEvent, type KeyboardEvent, type MouseEvent } from 'react';
import type { Shelf } from '../../shared/ipc/library';
import { fileNameOf, folderOf, isAmong, keyOf } from '../../shared/library/paths';
import type { LibraryFolder } from '../../shared/library/search';
import { ContextMenu } from '../ui/menu';
import { VirtualList } from '../ui/virtual-list';
import { ActionItems, may, run } from './actions';
import { MoveDialog } from './dialogs/arrange';
import { goTo, showDialog, useLibrary } from './store';
import { useAsked } from './use-asked';

/** The type under which dragged tiles carry their paths, as JSON. */
export const FILES_DRAG = 'application/x-daedal-library-files';

export const SHELF_NAMES: Record<Shelf, string> = {
  changes: 'My changes',
  locked: 'Checked out',
  textures: 'Textures',
  deleted: 'Deleted',
  folder: 'All assets',
};

const ICONS: Record<Shelf, LucideIcon> = {
  changes: Pencil,
  locked: Lock,
  textures: Image,
  deleted: Trash2,
  folder: Library,
};

interface Row {
  shelf: Shelf;
  path: string;
  depth: number;
  count?: number;
  /** Absent if it has no folders. */
  isOpen?: boolean;
}

function* rowsOf({ path, count, folders }: LibraryFolder, isOpen: (path: string) => boolean, depth = 0): Iterable<Row> {
  const row: Row = { shelf: 'folder', path, depth, count, ...(folders.length && { isOpen: !path || isOpen(path) }) };
  yield row;
  if (row.isOpen) for (const each of folders) yield* rowsOf(each, isOpen, depth + 1);
}

export function Tree({ top, changes }: { top?: LibraryFolder; changes?: number }) {
  const shelf = useLibrary((page) => page.shelf);
  const folder = useLibrary((page) => page.folder);
  const subscriptions = useAsked('subscriptions', null).value;
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  const [aimedAt, setAimedAt] = useState<string>();
  const rows = useMemo(() => {
    const shelves = (['changes', 'locked', 'textures', 'deleted'] as const).map((shelf): Row => ({
      shelf,
      path: '',
      depth: 0,
      count: (shelf === 'changes' && changes) || undefined,
    }));
    const isOpen = (path: string) => opened.has(path) || isAmong(folderOf(folder), [path]);
    return [...shelves, ...rowsOf(top ?? { path: '', count: 0, folders: [] }, isOpen)];
  }, [top, changes, opened, folder]);
  const cursor = rows.findIndex((row) => row.shelf === shelf && keyOf(row.path) === keyOf(folder));

  function setOpen({ path }: Row, isOpen: boolean) {
    const open = rows.flatMap((row) => (row.isOpen && row.path !== path ? row.path : []));
    setOpened(new Set(isOpen ? [...open, path] : open));
    if (!isOpen && isAmong(folder, [path])) goTo('folder', path);
  }

  function go({ shelf, path }: Row) {
    setOpened(new Set(rows.flatMap((row) => (row.isOpen ? row.path : []))));
    goTo(shelf, path);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[cursor];
    if (row?.shelf !== 'folder') return;
    if (event.key === 'ArrowRight' && row.isOpen !== undefined) setOpen(row, true);
    else if (event.key === 'ArrowLeft' && row.path && row.isOpen) setOpen(row, false);
    else if (event.key === 'ArrowLeft') go({ ...row, path: folderOf(row.path) });
    else if (event.key === 'F2' || event.key === 'Delete')
      run(event.key === 'F2' ? 'move' : 'delete', { paths: [row.path] });
    else return;
    event.preventDefault();
  }

  function onContextMenu({ currentTarget, target, clientX, clientY }: MouseEvent) {
    const box = target === currentTarget && currentTarget.querySelector('[data-cursor]')?.getBoundingClientRect();
    if (useLibrary.getState().shelf === 'folder')
      setMenuAt(box ? { x: box.right, y: box.bottom } : { x: clientX, y: clientY });
  }

  const dropOn = ({ shelf, path }: Row) => ({
    onDragOver(event: DragEvent) {
      if (shelf !== 'folder' || !may('artist') || !event.dataTransfer.types.includes(FILES_DRAG)) return;
      event.preventDefault();
      setAimedAt(path);
    },
    onDragLeave: () => setAimedAt(undefined),
    onDrop({ dataTransfer }: DragEvent) {
      setAimedAt(undefined);
      showDialog(
        <MoveDialog paths={JSON.parse(dataTransfer.getData(FILES_DRAG)) as string[]} items={[]} into={path} />,
      );
    },
  });

  return (
    <div className="library-tree">
      <VirtualList
        role="tree"
        aria-label="Folders"
        count={rows.length}
        rowHeight={24}
        cursor={cursor}
        reveal={cursor}
        onCursor={(index) => go(rows[index])}
        onKeyDown={onKeyDown}
        onContextMenu={onContextMenu}
      >
        {(index, cell) => {
          const row = rows[index];
          const { shelf, path, depth, count, isOpen } = row;
          const [Icon, name] = path ? [Folder, fileNameOf(path)] : [ICONS[shelf], SHELF_NAMES[shelf]];
          const isFolder = shelf === 'folder';
          return (
            <div
              key={`${shelf} ${path}`}
              {...cell}
              {...dropOn(row)}
              role="treeitem"
              className="ui-row"
              style={{ ...cell.style, paddingLeft: 8 + Math.max(0, depth - 1) * 12 }}
              aria-label={count ? `${name}, ${count}` : name}
              aria-level={depth + 1}
              aria-selected={index === cursor}
              aria-expanded={path ? isOpen : undefined}
              data-top={(isFolder && !path) || undefined}
              data-takes-image={isFolder && aimedAt === path ? 'now' : undefined}
              onClick={() => go(row)}
              onContextMenu={() => go(row)}
              onDoubleClick={() => path && setOpen(row, !isOpen)}
            >
              {path && (
                <ChevronRight
                  size={12}
                  className="library-twisty"
                  onClick={(event) => {
                    event.stopPropagation();
                    setOpen(row, !isOpen);
                  }}
                />
              )}
              <Icon size={13} />
              <span className="ui-clip">{name}</span>
              {isFolder && subscriptions?.includes(path) && <Bell size={11} role="img" aria-label="Subscribed" />}
              <span className="ui-count"> {count?.toLocaleString('en')}</span>
            </div>
          );
        }}
      </VirtualList>
      {menuAt && (
        <ContextMenu label="Folder" at={menuAt} onClose={() => setMenuAt(undefined)}>
          <ActionItems target={{ paths: [folder] }} />
        </ContextMenu>
      )}
    </div>
  );
}
