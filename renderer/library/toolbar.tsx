import { ArrowDownToLine, ArrowUpFromLine, Bell, BellDot, FilePlus, FolderPlus, ListFilter, Plus } from 'lucide-react';
import { useState } from 'react';
import type { Overview } from '../../shared/ipc/library';
import { Button, IconButton } from '../ui/button';
import { Menu, MenuItem } from '../ui/menu';
import { SearchField } from '../ui/search-field';
import { may, run } from './actions';
import { startAdding } from './dialogs/add';
import { FilterBar } from './filters';
import { LibraryMenu } from './library-menu';
import { ask, attempt, reveal, useLibrary } from './store';
import { useAsked } from './use-asked';
import { when } from './words';

const ALL = { paths: [''] };

export function Toolbar({ overview, behind }: { overview?: Overview; behind?: number }) {
  const words = useLibrary((page) => page.words);
  const isFiltered = useLibrary(({ filters }) => Object.values(filters).some((value) => value !== undefined));
  const isLocal = useLibrary(({ shelf }) => shelf === 'changes' || shelf === 'deleted');
  const isDisabled = useLibrary(({ state }) => state?.folder?.link !== 'open');
  const [wantsFilters, setWantsFilters] = useState(false);
  const hasFilters = (wantsFilters || isFiltered) && !isLocal;
  return (
    <>
      <div className="ui-tools library-tools">
        <LibraryMenu />
        <SearchField
          label={isLocal ? 'Search by name' : 'Search names, tags, materials, nodes'}
          value={words}
          onChange={(words) => useLibrary.setState({ words })}
        />
        <IconButton
          icon={ListFilter}
          label="Filters"
          isSelected={hasFilters}
          isDisabled={isLocal}
          onPress={() => {
            setWantsFilters(!hasFilters);
            useLibrary.setState({ filters: {} });
          }}
        />
        <span className="library-gap" />
        <Button
          aria-label={behind ? `Get Latest, ${behind}` : 'Get Latest'}
          isDisabled={isDisabled}
          onPress={() => run('getLatest', ALL)}
        >
          <ArrowDownToLine size={13} /> <span className="library-wide">Get Latest</span>
          {!!behind && <span className="library-tally"> {behind.toLocaleString('en')}</span>}
        </Button>
        {may('artist') && (
          <>
            <Button aria-label="Check In…" isDisabled={isDisabled} onPress={() => run('checkIn', ALL)}>
              <ArrowUpFromLine size={13} /> <span className="library-wide">Check In…</span>
            </Button>
            <Menu trigger={<IconButton icon={Plus} label="Add" isDisabled={isDisabled} />}>
              <MenuItem label="Add Files…" icon={FilePlus} onAction={() => void attempt(startAdding('files'))} />
              <MenuItem label="Add a Folder…" icon={FolderPlus} onAction={() => void attempt(startAdding('folder'))} />
            </Menu>
          </>
        )}
        <Notices />
      </div>
      {hasFilters && <FilterBar overview={overview} />}
    </>
  );
}

function Notices() {
  const notices = useAsked('notices', null).value ?? [];
  const unseen = notices.filter(({ isSeen }) => !isSeen).length;
  const [newest] = notices;
  const trigger = <IconButton icon={unseen ? BellDot : Bell} label={unseen ? `Notices, ${unseen} new` : 'Notices'} />;
  return (
    <span className="library-bell" data-unseen={unseen || undefined}>
      <Menu
        trigger={trigger}
        onOpenChange={(isOpen) =>
          isOpen || !unseen || void attempt(ask('markSeen', { id: newest.id, time: newest.time }))
        }
      >
        {notices.map(({ id, text, time, path, isSeen }) => (
          <MenuItem
            key={id}
            label={text}
            icon={isSeen ? undefined : BellDot}
            shortcut={when(time)}
            onAction={() => path && reveal(path)}
          />
        ))}
        {!newest && <MenuItem label="Subscribe to a folder to hear when its assets are ready." isDisabled />}
      </Menu>
    </span>
  );
}
