import {
  Box,
  Check,
  Clock,
  Ellipsis,
  ExternalLink,
  Eye,
  EyeOff,
  FileCode,
  FolderSearch,
  Image,
  PackagePlus,
  RefreshCw,
  SearchCheck,
  TriangleAlert,
} from 'lucide-react';
import type { ComponentProps } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { fileName, percentDecode, relativeUri } from '../../shared/collada/uri';
import type { ReferenceRow, ReferenceState } from '../../shared/references/tree';
import { jumpTo } from '../outliner/jump';
import type { Session } from '../store/session';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { ContextMenu, Menu, MenuItem, MenuSeparator } from '../ui/menu';
import type { Cell } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { attempt } from './access';

const MOST_USERS = 50;

const ICONS = { document: Box, image: Image, other: FileCode };

const STATES: Record<ReferenceState, ComponentProps<typeof Badge>> = {
  loaded: { icon: Check, children: 'Loaded' },
  muted: { icon: EyeOff, tone: 'info', children: 'Muted' },
  missing: { icon: TriangleAlert, tone: 'error', children: 'Missing' },
  guessed: { icon: SearchCheck, tone: 'warning', children: 'Guessed' },
  changed: { icon: Clock, tone: 'warning', children: 'Changed on disk' },
  unreadable: { icon: TriangleAlert, tone: 'error', children: 'Unreadable' },
};

type Channel =
  'locateReference' | 'writeGuesses' | 'toggleMute' | 'reloadReferences' | 'openReference' | 'startEmbedding';

interface Subject {
  session: Session;
  row: ReferenceRow;
}

const action =
  ({ session, row: { document, written } }: Subject, channel: Channel) =>
  () =>
    attempt(session, session.workspace.call(channel, { document, written }));

interface RowProps extends Subject {
  cell: Cell;
  isSelected: boolean;
  /** With a point, it asks for the context menu. */
  onPick(menuAt?: { x: number; y: number }): void;
}

export function Row({ cell, isSelected, onPick, ...subject }: RowProps) {
  const { session, row } = subject;
  const { depth, kind, state, path, error, users } = row;
  const written = percentDecode(row.written);
  const name = fileName(written);
  const Icon = ICONS[kind];
  const note =
    error ??
    (state === 'guessed' && path
      ? `found at ${percentDecode(relativeUri(row.from, path))}`
      : written === name
        ? ''
        : written);
  return (
    <div
      {...cell}
      role="treeitem"
      className="ui-row references-row"
      aria-level={depth + 1}
      aria-selected={isSelected}
      data-state={state}
      onClick={() => onPick()}
      onDoubleClick={kind === 'document' && path ? action(subject, 'openReference') : undefined}
      onContextMenu={({ clientX, clientY }) => onPick({ x: clientX, y: clientY })}
    >
      <Icon size={13} style={{ marginLeft: 16 * depth }} role="img" aria-label={kind} />
      <span className="ui-clip references-name" title={path ?? written}>
        {name}
      </span>
      <span className="ui-clip ui-dim references-note" title={`${written}\n${note}`}>
        {note}
      </span>
      {!depth && state === 'missing' && <Button onPress={action(subject, 'locateReference')}>Locate…</Button>}
      {!depth && state === 'guessed' && <Button onPress={action(subject, 'writeGuesses')}>Keep</Button>}
      <span className="references-state">
        <Badge {...STATES[state]} />
      </span>
      <Menu trigger={<AriaButton className="references-users">{counted(users.length, 'user')}</AriaButton>}>
        {users.slice(0, MOST_USERS).map(({ key, asset }) => (
          <MenuItem key={key} label={asset} onAction={() => void jumpTo(session, key)} />
        ))}
        {users.length > MOST_USERS && <MenuItem label={`and ${users.length - MOST_USERS} more`} isDisabled />}
      </Menu>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        <Actions {...subject} />
      </Menu>
    </div>
  );
}

export function RowMenu({ at, onClose, ...subject }: Subject & { at: { x: number; y: number }; onClose(): void }) {
  return (
    <ContextMenu label="Reference" at={at} onClose={onClose}>
      <Actions {...subject} />
    </ContextMenu>
  );
}

/** What a referenced file names can be changed only in that file. */
function Actions(subject: Subject) {
  const { depth, kind, state, path } = subject.row;
  const item = (channel: Channel, isEnabled: unknown) => ({
    onAction: action(subject, channel),
    isDisabled: !isEnabled,
  });
  const isDocument = kind === 'document' && path;
  const isMuted = state === 'muted';
  return (
    <>
      <MenuItem label="Open in a Tab" icon={ExternalLink} {...item('openReference', isDocument)} />
      <MenuItem label="Reload" icon={RefreshCw} {...item('reloadReferences', !isMuted)} />
      <MenuItem label={isMuted ? 'Unmute' : 'Mute'} icon={isMuted ? Eye : EyeOff} {...item('toggleMute', isDocument)} />
      <MenuSeparator />
      <MenuItem
        label={path && state !== 'guessed' ? 'Replace…' : 'Locate…'}
        icon={FolderSearch}
        {...item('locateReference', !depth)}
      />
      <MenuItem label="Keep the Guess" icon={SearchCheck} {...item('writeGuesses', !depth && state === 'guessed')} />
      <MenuItem
        label="Embed…"
        icon={PackagePlus}
        {...item('startEmbedding', !depth && isDocument && !isMuted && state !== 'unreadable')}
      />
    </>
  );
}
