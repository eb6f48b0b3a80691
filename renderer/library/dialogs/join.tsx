import { useState } from 'react';
import type { Login } from '../../../shared/ipc/library';
import { Button } from '../../ui/button';
import { Checkbox } from '../../ui/checkbox';
import { Select } from '../../ui/select';
import { ask, attempt, useLibrary } from '../store';
import { Form, Line } from './form';

const KINDS = [
  { id: 'server', label: 'A PostgreSQL server' },
  { id: 'file', label: 'A file, here or on a shared drive' },
] as const;

const NO_LOGIN: Required<Login> = { password: '', remembers: true };

interface PasswordProps {
  login: Required<Login>;
  autoFocus?: boolean;
  onChange: (login: Required<Login>) => void;
}

function Password({ login, autoFocus, onChange }: PasswordProps) {
  return (
    <>
      <Line
        label="Password"
        type="password"
        value={login.password}
        autoFocus={autoFocus}
        onChange={(password) => onChange({ ...login, password })}
      />
      <div className="library-line">
        <span />
        <Checkbox
          label="Keep it in the system’s key store"
          isSelected={login.remembers}
          onChange={(remembers) => onChange({ ...login, remembers })}
        />
      </div>
    </>
  );
}

export function JoinDialog() {
  const [kind, setKind] = useState<'server' | 'file'>('server');
  const [url, setUrl] = useState('');
  const [login, setLogin] = useState(NO_LOGIN);
  const [chosen, setChosen] = useState<{ file?: string | null; folder?: string | null }>({});
  const isServer = kind === 'server';

  const chooser = (what: 'file' | 'folder', label: string) => (
    <div className="library-line">
      <span>{label}</span>
      <span className="library-chosen">
        <Button
          aria-label={`Choose the ${label.toLowerCase()}`}
          onPress={() => void attempt(ask('choose', what).then((path) => setChosen({ ...chosen, [what]: path })))}
        >
          Choose…
        </Button>
        <span className="ui-clip">{chosen[what]}</span>
      </span>
    </div>
  );

  return (
    <Form
      title="Join a library"
      verb="Join"
      isReady={!!chosen.folder && !!(isServer ? url.trim() : chosen.file)}
      submit={() => ask('join', isServer ? { url: url.trim(), ...login } : {})}
    >
      <div className="library-line">
        <span>It is on</span>
        <Select label="Where the library is" value={kind} options={KINDS} onChange={setKind} />
      </div>
      {isServer ? (
        <>
          <Line label="Address" placeholder="postgres://you@host/database" value={url} autoFocus onChange={setUrl} />
          <Password login={login} onChange={setLogin} />
        </>
      ) : (
        chooser('file', 'Library file')
      )}
      {chooser('folder', 'Working folder')}
      <p className="ui-dim">
        The working folder holds your copy of the files. An empty database becomes a new library.
      </p>
    </Form>
  );
}

export function LoginDialog() {
  const address = useLibrary(({ state }) => state?.folder?.address);
  const [login, setLogin] = useState(NO_LOGIN);
  async function submit() {
    const report = await ask('connect', login);
    const { folder, problem } = useLibrary.getState().state ?? {};
    if (folder?.link !== 'open') throw new Error(problem);
    return report;
  }
  return (
    <Form title="Log in to the library" verb="Log In" isReady={!!login.password} submit={submit}>
      <p className="library-lines">{address}</p>
      <Password login={login} autoFocus onChange={setLogin} />
    </Form>
  );
}
