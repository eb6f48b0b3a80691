import { spawn } from 'node:child_process';
import { UserError } from '../../../shared/errors';

const SERVICE = 'Daedal';
/** Long enough to answer the prompt of a locked store. */
const PATIENCE_MS = 60_000;

export class NoKeyStore extends UserError {}

/** A program to run. A password goes in `input`, as everybody on a machine can read the arguments. */
interface Call {
  words: string[];
  input?: string;
}

interface KeyStore {
  name: string;
  get(account: string): Call;
  set(account: string, password: string): Call;
  remove(account: string): Call;
  /** Undoes how `set` spelt the password. */
  decoded(output: string): string;
}

// Base64 needs no quoting, and survives any code page.
const encoded = (text: string) => Buffer.from(text).toString('base64');
const decoded = (output: string) => Buffer.from(output, 'base64').toString();

const attributes = (account: string) => ['service', SERVICE, 'account', account];
const SECRET_SERVICE: KeyStore = {
  name: 'the Secret Service, through secret-tool of libsecret',
  get: (account) => ({ words: ['secret-tool', 'lookup', ...attributes(account)] }),
  set: (account, input) => ({
    words: ['secret-tool', 'store', `--label=${SERVICE}: ${account}`, ...attributes(account)],
    input,
  }),
  remove: (account) => ({ words: ['secret-tool', 'clear', ...attributes(account)] }),
  decoded: (output) => output,
};

const SECURITY = '/usr/bin/security';
const KEYCHAIN: KeyStore = {
  name: 'the Keychain',
  get: (account) => ({ words: [SECURITY, 'find-generic-password', '-s', SERVICE, '-a', account, '-w'] }),
  set: (account, password) => ({
    words: [SECURITY, '-i'],
    input: `add-generic-password -U -s ${SERVICE} -a ${account} -w ${encoded(password)}\n`,
  }),
  remove: (account) => ({ words: [SECURITY, 'delete-generic-password', '-s', SERVICE, '-a', account] }),
  decoded,
};

const VAULT = 'Windows.Security.Credentials';
const inVault = (script: string) => [
  ...['powershell.exe', '-NoProfile', '-NonInteractive', '-Command'],
  `$ErrorActionPreference = 'Stop'; $vault = [${VAULT}.PasswordVault,${VAULT},ContentType=WindowsRuntime]::new(); ${script}`,
];
const CREDENTIAL_MANAGER: KeyStore = {
  name: 'the Credential Manager',
  get: (account) => ({ words: inVault(`$vault.Retrieve('${SERVICE}', '${account}').Password`) }),
  set: (account, password) => ({
    words: inVault(`$vault.Add([${VAULT}.PasswordCredential]::new('${SERVICE}', '${account}', [Console]::ReadLine()))`),
    input: `${encoded(password)}\n`,
  }),
  remove: (account) => ({ words: inVault(`$vault.Remove($vault.Retrieve('${SERVICE}', '${account}'))`) }),
  decoded,
};

const STORE = { darwin: KEYCHAIN, win32: CREDENTIAL_MANAGER }[process.platform as string] ?? SECRET_SERVICE;

/** An account comes from a project's file or the library, so it keeps no character that a program might act on. */
const plain = (account: string) =>
  account.replace(/[^\w.:/@-]/g, (character) => `%${Buffer.from(character).toString('hex')}`);

function run({ words: [program, ...args], input }: Call) {
  return new Promise<{ isDone: boolean; output: string; complaint: string }>((resolve) => {
    const child = spawn(program, args, { windowsHide: true, signal: AbortSignal.timeout(PATIENCE_MS) });
    const said = { output: '', complaint: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (said.output += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (said.complaint += text));
    child.stdin.on('error', () => {}).end(input);
    child.on('error', ({ message }) => resolve({ isDone: false, output: '', complaint: message }));
    child.on('close', (status) => resolve({ isDone: status === 0, ...said }));
  });
}

/** Nothing, if none is stored or there is no key store. */
export async function secretOf(account: string): Promise<string | undefined> {
  const { isDone, output } = await run(STORE.get(plain(account)));
  return (isDone && STORE.decoded(output)) || undefined;
}

/** `instead` tells what to do where there is no key store. */
export async function storeSecret(account: string, password: string, instead: string): Promise<void> {
  const { complaint } = await run(STORE.set(plain(account), password));
  if ((await secretOf(account)) === password) return;
  const reason = complaint.trim().split('\n')[0] || 'it did not keep the password';
  throw new NoKeyStore(`No key store can be used here (${STORE.name}: ${reason}). Nothing was stored. ${instead}`);
}

/** Whether there was one. */
export async function forgetSecret(account: string): Promise<boolean> {
  if ((await secretOf(account)) === undefined) return false;
  const { isDone, complaint } = await run(STORE.remove(plain(account)));
  if (!isDone) throw new NoKeyStore(`The password could not be taken out of ${STORE.name}: ${complaint.trim()}`);
  return true;
}
