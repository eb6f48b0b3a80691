import { Ellipsis, MousePointerClick } from 'lucide-react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { Item } from '../../../shared/ipc/library';
import { fileNameOf, folderOf } from '../../../shared/library/paths';
import { IconButton } from '../../ui/button';
import { Empty } from '../../ui/empty';
import { Menu } from '../../ui/menu';
import { counted } from '../../ui/words';
import { ActionButtons } from '../action-button';
import { ActionItems, may, type ActionId } from '../actions';
import { marksOf } from '../marks';
import { useLibrary, type Page } from '../store';
import { Thumbnail } from '../thumbnail';
import { pathOf, useAsked, type Target } from '../use-asked';
import { sentence } from '../words';
import './details.css';
import { History } from './history';
import { InGame } from './in-game';
import { ForMany, Info } from './info';
import { Links } from './links';

/** The likeliest first. */
const NEXT_STEPS: ActionId[] = ['undelete', 'merge', 'checkIn', 'add', 'useTexture', 'getLatest', 'checkOut', 'open'];

const PAGES: Record<Page, string> = { info: 'Info', history: 'History', links: 'Links', game: 'In game' };

export function DetailsPane({ selection }: { selection?: Target }) {
  const isWaiting = useLibrary(({ selected }) => selected.length > 0);
  const one = selection?.paths.length === 1 ? selection.items?.[0] : undefined;
  return (
    <div className="library-details" role="group" aria-label="Details" data-empty={!isWaiting || undefined}>
      {!isWaiting && <Empty icon={MousePointerClick} title="Select an asset" />}
      {selection && (
        <>
          {one ? <Head item={one} /> : <h2>{counted(selection.paths.length, 'asset')}</h2>}
          <div className="library-actions">
            <ActionButtons ids={NEXT_STEPS} target={selection} most={2} />
            <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
              <ActionItems target={selection} />
            </Menu>
          </div>
          {one?.asset && <Pages item={one} id={one.asset.id} />}
          {!one && may('artist') && <ForMany paths={selection.paths} />}
        </>
      )}
    </div>
  );
}

function Head({ item }: { item: Item }) {
  const path = pathOf(item);
  return (
    <>
      <header>
        <Thumbnail path={path} hash={item.thumbnail} />
        <div>
          <h2>{fileNameOf(path)}</h2>
          <p className="ui-dim">{folderOf(path)}</p>
        </div>
      </header>
      <ul className="library-standing" aria-label="Status">
        {marksOf(item).map(({ icon: Icon, tone, words }) => (
          <li key={words} data-tone={tone}>
            <Icon size={12} /> <span>{sentence(words)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Pages({ item, id }: { item: Item; id: number }) {
  const page = useLibrary((state) => state.page);
  const { value: details, error } = useAsked('details', id);
  const Body = { info: Info, history: History, links: Links, game: InGame }[page];
  return (
    <Tabs
      className="library-pages"
      selectedKey={page}
      onSelectionChange={(key) => useLibrary.setState({ page: key as Page })}
    >
      <TabList aria-label="About the asset">
        {Object.entries(PAGES).map(([key, title]) => (
          <Tab key={key} id={key}>
            {title}
          </Tab>
        ))}
      </TabList>
      <TabPanel id={page}>
        {details ? (
          <Body key={id} item={item} asset={item.asset!} details={details} />
        ) : (
          <p className="ui-dim">{error}</p>
        )}
      </TabPanel>
    </Tabs>
  );
}
