import { CircleAlert } from 'lucide-react';
import { useEffect, useId, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { messageOf } from '../../../shared/errors';
import type { Report } from '../../../shared/ipc/library';
import { showError } from '../../store/app';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import '../../ui/field.css';
import { closeDialog, tell } from '../store';
import { Working } from '../working';
import './dialogs.css';

interface FormProps {
  title: string;
  /** On the main button. */
  verb: string;
  isReady?: boolean;
  /** Enter presses the main button even though no field has the focus. */
  hasNoFields?: boolean;
  /** With a report, the dialog closes. A failure is shown in it, so that nothing typed is lost. */
  submit: () => Promise<Report | undefined>;
  otherActions?: ReactNode;
  children: ReactNode;
}

export function Form({ title, verb, isReady = true, hasNoFields, submit, otherActions, children }: FormProps) {
  const id = useId();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  async function send() {
    if (isBusy || !isReady) return;
    setBusy(true);
    setError(undefined);
    try {
      const report = await submit();
      if (report && isOpen.current) closeDialog();
      tell(report);
    } catch (failure) {
      (isOpen.current ? setError : showError)(messageOf(failure));
    } finally {
      setBusy(false);
    }
  }

  const actions = (
    <>
      {otherActions}
      <Button onPress={closeDialog}>{isBusy ? 'Hide' : 'Cancel'}</Button>
      <Button primary type="submit" form={id} autoFocus={hasNoFields} isDisabled={!isReady}>
        {isBusy ? 'Working…' : verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={closeDialog}>
      <form
        id={id}
        className="library-form"
        onSubmit={(event) => {
          event.preventDefault();
          void send();
        }}
        onKeyDownCapture={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && void send()}
      >
        {children}
        <Working />
        {error && (
          <p className="library-failure" role="alert">
            <CircleAlert size={14} /> <span>{error}</span>
          </p>
        )}
      </form>
    </Dialog>
  );
}

type FieldProps<Tag extends 'input' | 'textarea'> = Omit<ComponentProps<Tag>, 'onChange'> & {
  onChange: (value: string) => void;
};

export function Line({ label, onChange, ...props }: FieldProps<'input'> & { label: string }) {
  return (
    <label className="library-line">
      <span>{label}</span>
      <span className="ui-field">
        <input {...props} spellCheck={false} onChange={({ target }) => onChange(target.value)} />
      </span>
    </label>
  );
}

export function Comment({ onChange, ...props }: FieldProps<'textarea'>) {
  return (
    <textarea
      {...props}
      className="library-comment"
      aria-label="Comment"
      placeholder="What changed, and why? Ctrl+Enter sends it."
      rows={3}
      autoFocus
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
