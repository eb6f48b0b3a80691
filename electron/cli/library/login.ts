import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { messageOf, refuse } from '../../../shared/errors';
import { accountOf, logIn, logOut } from '../../library/admin/login';
import { readSetting } from '../../library/store/settings';
import { forgetMailPassword, MAIL, storeMailPassword, transportTo } from '../../library/workflow/mail-server';
import { answer, say, type Common } from '../command';
import { addressFrom, inLibraryAt } from './here';

interface Options extends Common {
  db?: string;
  mail?: boolean;
}

export async function login(options: Options): Promise<void> {
  const account = await (options.mail ? logInToMail(options) : logInToLibrary(options));
  answer(options, { json: { account, stored: true }, text: `The password of ${account} is in the key store.` });
}

async function logInToLibrary({ db }: Options): Promise<string> {
  const address = addressFrom(db);
  const account = accountOf(address);
  await logIn(address, await passwordOf(account));
  if (process.env.PGPASSWORD) say('PGPASSWORD is set, and is used for as long as it is.');
  return account;
}

async function logInToMail(options: Options): Promise<string> {
  const mail = await mailServer(options);
  if (!new URL(mail.server).username) refuse(`${mail.server} names no user, so it needs no password.`);
  const password = await passwordOf(mail.server);
  const transport = await transportTo(mail, password);
  await transport!
    .verify()
    .catch((error: unknown) => refuse(`${mail.server} does not let you in: ${messageOf(error)}`));
  await storeMailPassword(mail, password);
  return mail.server;
}

export async function logout(options: Options): Promise<void> {
  const mail = options.mail ? await mailServer(options) : undefined;
  const account = mail?.server ?? accountOf(addressFrom(options.db));
  const removed = await (mail ? forgetMailPassword(mail) : logOut(addressFrom(options.db)));
  const text = removed
    ? `The password of ${account} is out of the key store.`
    : `No password is stored for ${account}.`;
  answer(options, { json: { account, removed }, text });
}

const mailServer = async ({ db }: Options) =>
  (await inLibraryAt(db, (library) => readSetting(library.db, MAIL))) ?? refuse('No mail server is set.');

/** From the terminal, unseen, or the first line of standard input. An argument would stay in the shell's history. */
async function passwordOf(account: string): Promise<string> {
  const password = process.stdin.isTTY ? await typed(account) : (await text(process.stdin)).split(/\r?\n/)[0];
  return password || refuse('No password was given.');
}

async function typed(account: string): Promise<string> {
  const unseen = new Writable({ write: (_piece, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true });
  process.stderr.write(`Password of ${account}: `);
  const password = await terminal.question('').catch(() => '');
  terminal.close();
  process.stderr.write('\n');
  return password;
}
