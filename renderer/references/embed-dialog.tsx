import { useCallback } from 'react';
import { fileName } from '../../shared/collada/uri';
import type { Session } from '../store/session';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { useAnswer } from '../ui/use-answer';
import { counted } from '../ui/words';
import { attempt } from './access';
import './references.css';

const MOST_LISTED = 200;

/** The preview of an embedding or an import, whenever one is pending. */
export function EmbedDialog({ session }: { session: Session }) {
  const { workspace } = session;
  const { value } = useAnswer(
    session,
    useCallback(() => workspace.call('pendingEmbedding', null), [workspace]),
  );
  if (!value) return null;
  const { imported, files, renamed, shared } = value;
  const verb = imported ? 'Import' : 'Embed';
  const finish = (isAccepted: boolean) => () => attempt(session, workspace.call('finishEmbedding', isAccepted));
  const actions = (
    <>
      <Button onPress={finish(false)}>Cancel</Button>
      <Button primary autoFocus onPress={finish(true)}>
        {verb}
      </Button>
    </>
  );
  const subject = imported ?? (files.length === 1 ? files[0].path : counted(files.length, 'file'));
  return (
    <Dialog title={`${verb} ${fileName(subject)}`} actions={actions} onClose={finish(false)}>
      <p className="ui-dim">Every asset keeps its name and its owner. Units and axes are reconciled by a transform.</p>
      <div className="embed-lists">
        <Table
          caption="Files"
          rows={files.map(({ path, assets, conversion }) => [
            fileName(path),
            counted(assets, 'asset'),
            conversion ?? 'no conversion',
          ])}
        />
        <Table
          caption={
            renamed.length
              ? `${counted(renamed.length, 'clashing id')}, renamed with all that points there`
              : 'No ids clash'
          }
          rows={renamed.map(({ file, kind, name, from, to }) => [
            fileName(file),
            name === from ? kind : `${kind} ${name}`,
            `${from} → ${to}`,
          ])}
        />
        {shared.length > 0 && (
          <Table
            caption={`${counted(shared.length, 'identical asset')}, shared and not copied`}
            rows={shared.map((each) => [fileName(each.file), `${each.kind} ${each.name}`, `same as ${each.with}`])}
          />
        )}
      </div>
    </Dialog>
  );
}

function Table({ caption, rows }: { caption: string; rows: string[][] }) {
  const more = rows.length > MOST_LISTED ? [[`and ${rows.length - MOST_LISTED} more`]] : [];
  return (
    <table>
      <caption>{caption}</caption>
      <tbody>
        {[...rows.slice(0, MOST_LISTED), ...more].map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} className="ui-clip" title={cell}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
