import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { fileNameOf, folderOf, movesWords } from '../../../shared/library/paths';
import { ask, useLibrary } from '../store';
import type { Target } from '../use-asked';
import { lockWords, pathsWords } from '../words';
import { Form, Line } from './form';

export function RevertDialog({ paths }: Target) {
  return (
    <Form title={`Revert ${pathsWords(paths)}?`} verb="Revert" hasNoFields submit={() => ask('revert', paths)}>
      <p>
        This gives up your changes and your lock, and gets the latest revision. A copy of what you had saved is set
        aside. Edits that you have not saved go too.
      </p>
    </Form>
  );
}

/** One file or folder gets a new path. Several go into a folder. */
export function MoveDialog({ paths, items, into }: Target & { into?: string }) {
  const isOne = paths.length === 1;
  const placeIn = (folder: string, path: string) => [folder, fileNameOf(path)].filter(Boolean).join('/');
  const folder = into ?? folderOf(paths[0]);
  const [typed, setTyped] = useState(isOne ? placeIn(folder, paths[0]) : folder);
  const [comment, setComment] = useState('');
  const place = typed.trim().replace(/^\/+|\/+$/g, '');
  const moves = paths
    .map((from) => ({ from, to: isOne && place && !typed.endsWith('/') ? place : placeIn(place, from) }))
    .filter(({ from, to }) => from !== to);

  async function submit() {
    const report = await ask('move', { moves, comment: comment.trim() || `Move ${movesWords(moves)}` });
    if (!report.length) return undefined;
    useLibrary.setState(items ? { selected: moves.map(({ to }) => to) } : { folder: moves[0].to });
    return report;
  }

  return (
    <Form title={`Move or rename ${pathsWords(paths)}`} verb="Move" isReady={moves.length > 0} submit={submit}>
      <Line
        label={isOne ? 'New path' : 'To the folder'}
        value={typed}
        autoFocus
        onChange={setTyped}
        onFocus={({ target }) => target.setSelectionRange(typed.lastIndexOf('/') + 1, typed.search(/\.[^./]*$|$/))}
      />
      <Line label="Comment" placeholder="Optional" value={comment} onChange={setComment} />
      <p className="ui-dim">The history goes along, and the links in the files that use it are mended.</p>
    </Form>
  );
}

export function DeleteDialog({ paths }: Target) {
  const [comment, setComment] = useState('');
  const [users, setUsers] = useState<string[]>();
  async function submit() {
    const request = { paths, comment: comment.trim() || `Delete ${pathsWords(paths)}`, force: !!users };
    const result = await ask('remove', request);
    if ('users' in result) return void setUsers(result.users);
    if (result.report.length) useLibrary.setState({ selected: [] });
    return result.report;
  }
  return (
    <Form title={`Delete ${pathsWords(paths)}?`} verb={users ? 'Delete All the Same' : 'Delete'} submit={submit}>
      <p>It goes for everybody. The history stays, and Deleted brings it back.</p>
      <Line label="Comment" placeholder="Optional" value={comment} autoFocus onChange={setComment} />
      {users && (
        <p className="library-caution" role="alert">
          <TriangleAlert size={14} /> <span>{users.join('\n')}</span>
        </p>
      )}
    </Form>
  );
}

export function BreakLockDialog({ paths, items = [] }: Target) {
  const [reason, setReason] = useState('');
  return (
    <Form
      title={`Break the lock on ${pathsWords(paths)}?`}
      verb="Break the Lock"
      isReady={!!reason.trim()}
      submit={() => ask('breakLocks', { paths, reason })}
    >
      {items
        .slice(0, 10)
        .map(({ path, asset }) => asset?.lock && <p key={path}>{`${path} is ${lockWords(asset.lock)}.`}</p>)}
      <p className="ui-dim">Their local changes stay theirs. This goes on record, with your reason.</p>
      <Line label="Reason" value={reason} autoFocus onChange={setReason} />
    </Form>
  );
}
