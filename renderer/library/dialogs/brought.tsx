import { FileInput, Plus, TriangleAlert } from 'lucide-react';
import type { Plan } from '../../../shared/ipc/library';
import { counted } from '../../ui/words';

const MOST_SHOWN = 200;

/** The files of a plan. Those from outside the working folder come first, and none of them is ever left out. */
export function Brought({ label, plan: { files, notes } }: { label: string; plan: Plan }) {
  const outside = files.filter(({ source, namedBy }) => source && namedBy);
  const rest = files.filter(({ source, namedBy }) => !source || !namedBy);
  const shown = [...outside, ...rest.slice(0, MOST_SHOWN)];
  return (
    <>
      {outside.length > 0 && (
        <p className="library-caution">
          <TriangleAlert size={14} />
          <span>
            This takes {counted(outside.length, 'file')} from outside the working folder. All who use the library will
            see {outside.length > 1 ? 'them' : 'it'}.
          </span>
        </p>
      )}
      {shown.length > 0 && (
        <ul className="library-files" aria-label={label} tabIndex={0}>
          {shown.map(({ path, source, namedBy }) => (
            <li key={path}>
              <div>
                {source ? <FileInput size={13} /> : <Plus size={13} />}
                <span>{path}</span>
                {namedBy && <span className="ui-dim ui-clip"> for {namedBy}</span>}
              </div>
              {source && <small>from {source}</small>}
            </li>
          ))}
          {shown.length < files.length && (
            <li className="ui-dim">and {counted(files.length - shown.length, 'more file')}</li>
          )}
        </ul>
      )}
      {notes.length > 0 && <p className="ui-dim library-lines">{notes.slice(0, 10).join('\n')}</p>}
    </>
  );
}
