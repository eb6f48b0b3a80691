import { CircleAlert, Info, X } from 'lucide-react';
import { useEffect } from 'react';
import { useLibrary } from '../library/store';
import { useApp } from '../store/app';
import { useSessionState, type Session } from '../store/session';
import { IconButton } from '../ui/button';
import './notices.css';

/** Failures, and what an edit had to say. Each stays until it is dismissed. */
export function Notices({ session }: { session?: Session }) {
  const errors = useApp(({ errors }) => errors);
  const dismiss = (message: string) => useApp.setState({ errors: errors.filter((other) => other !== message) });
  return (
    <div className="notices">
      {errors.map((message) => (
        <Notice key={message} message={message} onDismiss={() => dismiss(message)} />
      ))}
      {session && <SessionNotice session={session} />}
      <LibraryNotice />
    </div>
  );
}

function SessionNotice({ session }: { session: Session }) {
  const error = useSessionState(session, ({ error }) => error);
  const notes = useSessionState(session, ({ notes }) => notes);
  return (
    <>
      {notes && (
        <Notice isNote message={notes.join('\n')} onDismiss={() => session.store.setState({ notes: undefined })} />
      )}
      {error && <Notice message={error} onDismiss={() => session.store.setState({ error: undefined })} />}
    </>
  );
}

const BRIEF_MS = 5000;

/** A report of one line only confirms what was asked for, and goes by itself. */
function LibraryNotice() {
  const report = useLibrary(({ report }) => report);
  const dismiss = () => useLibrary.setState({ report: undefined });
  useEffect(() => {
    const timer = report?.length === 1 ? setTimeout(dismiss, BRIEF_MS) : undefined;
    return () => clearTimeout(timer);
  }, [report]);
  return report && <Notice isNote message={report.join('\n')} onDismiss={dismiss} />;
}

function Notice({ message, isNote, onDismiss }: { message: string; isNote?: boolean; onDismiss: () => void }) {
  return (
    <div className={isNote ? 'note' : 'notice'} role={isNote ? 'status' : 'alert'}>
      {isNote ? <Info size={16} /> : <CircleAlert size={16} />}
      <p>{message}</p>
      <IconButton icon={X} label="Dismiss" onPress={onDismiss} />
    </div>
  );
}
