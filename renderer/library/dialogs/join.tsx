import { useState } from 'react';
import { Button } from '../../ui/button';
import { Select } from '../../ui/select';
import { ask, attempt, useLibrary } from '../store';
import { Form, Line } from './form';

const KINDS = [
  { id: 'server', label: 'A PostgreSQL server' },
  { id: 'file', label: 'A file, here or on a shared drive' },
] as const;

export function JoinDialog() {
  const [kind, setKind] = useState<'server' | 'file'>('server');
  const [url, setUrl] = useState('');
  const [password, setPassword] = useState('');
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
      submit={() => ask('join', isServer ? { url: url.trim(), password } : {}).then(() => [])}
    >
      <div className="library-line">
        <span>It is on</span>
        <Select label="Where the library is" value={kind} options={KINDS} onChange={setKind} />
      </div>
      {isServer ? (
        <>
          <Line label="Address" placeholder="postgres://you@host/database" value={url} autoFocus onChange={setUrl} />
          <Line label="Password" type="password" value={password} onChange={setPassword} />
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
  const [password, setPassword] = useState('');
  async function submit() {
    await ask('connect', { password });
    const { folder, problem } = useLibrary.getState().state ?? {};
    if (folder?.link !== 'open') throw new Error(problem);
    return [];
  }
  return (
    <Form title="Log in to the library" verb="Log In" isReady={!!password} submit={submit}>
      <p className="library-lines">{address}</p>
      <Line label="Password" type="password" value={password} autoFocus onChange={setPassword} />
    </Form>
  );
}
