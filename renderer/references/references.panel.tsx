import {
  FilePlus2,
  FolderCog,
  FolderPlus,
  FolderSearch,
  Link2,
  Package,
  PackagePlus,
  RefreshCw,
  SearchX,
  X,
} from 'lucide-react';
import { useCallback, useState } from 'react';
import type { ReferenceRow } from '../../shared/references/tree';
import type { Session } from '../store/session';
import { Button, IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import { Panel } from '../ui/panel';
import { matcher } from '../ui/search';
import { SearchField } from '../ui/search-field';
import { useAnswer } from '../ui/use-answer';
import { VirtualList } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { attempt } from './access';
import { referenceCommands } from './commands';
import './references.css';
import { Row, RowMenu } from './row';

const ROW_HEIGHT = 26;

const idOf = ({ document, written }: ReferenceRow) => `${document} ${written}`;

export default function References({ session }: { session: Session }) {
  const { workspace } = session;
  const { value, error } = useAnswer(
    session,
    useCallback(() => workspace.call('references', null), [workspace]),
  );
  const [query, setQuery] = useState('');
  const [current, setCurrent] = useState<string>();
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  const { rows = [], searchPaths = [] } = value ?? {};
  const matches = matcher(query);
  const shown = rows.filter(({ written, state }) => matches(`${written} ${state}`));
  const cursor = shown.findIndex((row) => idOf(row) === current);
  const own = (...states: string[]) => rows.filter(({ depth, state }) => !depth && states.includes(state));
  const run = (id: keyof typeof referenceCommands) => () => attempt(session, referenceCommands[id](session));
  const missing = rows.filter(({ state }) => state === 'missing').length;

  const tools = (
    <>
      <SearchField label="Filter references" value={query} onChange={setQuery} />
      <IconButton icon={FilePlus2} label="Add a reference" onPress={run('add-reference')} />
      <IconButton icon={RefreshCw} label="Reload all" isDisabled={!rows.length} onPress={run('reload-references')} />
      <IconButton
        icon={FolderSearch}
        label="Relink from a folder"
        isDisabled={!own('missing', 'guessed').length}
        onPress={run('relink')}
      />
      <SearchPaths session={session} folders={searchPaths} />
      <IconButton
        icon={PackagePlus}
        label="Embed all"
        isDisabled={!own('loaded', 'guessed', 'changed').some(({ kind }) => kind === 'document')}
        onPress={run('embed')}
      />
      <IconButton icon={Package} label="Pack" onPress={run('pack')} />
      {own('guessed').length > 1 && (
        <Button onPress={() => attempt(session, workspace.call('writeGuesses', null))}>Keep All Guesses</Button>
      )}
      <span className="ui-count">
        {counted(rows.length, 'file')}
        {missing > 0 && `, ${missing} missing`}
      </span>
    </>
  );
  return (
    <Panel label="References" tools={tools}>
      {shown.length > 0 && (
        <VirtualList
          role="tree"
          aria-label="References"
          count={shown.length}
          rowHeight={ROW_HEIGHT}
          cursor={cursor}
          reveal={current}
          onCursor={(index) => setCurrent(idOf(shown[index]))}
        >
          {(index, cell) => (
            <Row
              key={idOf(shown[index])}
              cell={cell}
              session={session}
              row={shown[index]}
              isSelected={index === cursor}
              onPick={(at) => {
                setCurrent(idOf(shown[index]));
                setMenuAt(at);
              }}
            />
          )}
        </VirtualList>
      )}
      {!shown.length && rows.length > 0 && (
        <Empty icon={SearchX} title="No reference matches">
          Try fewer letters, or press Escape to clear the filter.
        </Empty>
      )}
      {!rows.length && (value ?? error) && (
        <Empty icon={Link2} title={error ?? 'This file stands alone'}>
          Drop a file into the viewport to add it to the scene as a reference.
        </Empty>
      )}
      {menuAt && cursor >= 0 && (
        <RowMenu session={session} row={shown[cursor]} at={menuAt} onClose={() => setMenuAt(undefined)} />
      )}
    </Panel>
  );
}

function SearchPaths({ session, folders }: { session: Session; folders: string[] }) {
  const { workspace } = session;
  return (
    <Menu trigger={<IconButton icon={FolderCog} label="Search paths" />}>
      <MenuItem
        label="Add a Search Path…"
        icon={FolderPlus}
        onAction={() => attempt(session, workspace.call('addSearchPath', null))}
      />
      {folders.length > 0 && <MenuSeparator />}
      {folders.map((folder) => (
        <MenuItem
          key={folder}
          label={`Remove ${folder}`}
          icon={X}
          onAction={() => attempt(session, workspace.call('removeSearchPath', folder))}
        />
      ))}
    </Menu>
  );
}
