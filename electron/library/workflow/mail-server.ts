import * as v from 'valibot';
import { refuse } from '../../../shared/errors';
import { forgetSecret, secretOf, storeSecret } from '../admin/key-store';
import { emailAddress } from '../admin/people';
import type { Library } from '../library';
import { changeSetting, type Setting } from '../store/settings';

const WAIT_MS = 20_000;

/** Nothing can follow the port, and no password the user, so the library never holds a secret. */
const SERVER = /^smtps?:\/\/([^:/?#\s]+@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?\/?$/i;
const isServer = (text: string) => SERVER.test(text) && URL.canParse(text);

export interface MailServer {
  server: string;
  from: string;
}

export const MAIL: Setting<MailServer | null> = {
  name: 'mail',
  schema: v.nullable(v.object({ server: v.pipe(v.string(), v.check(isServer)), from: emailAddress })),
  initial: null,
};

/** What is left out stays. Null stops all mail. */
export function setMailServer(library: Library, change: Partial<MailServer> | null): Promise<MailServer | null> {
  return changeSetting(library, MAIL, (now) => {
    if (!change) return null;
    const { server = now?.server, from = now?.from } = change;
    if (!server || !from) return refuse("Mail needs both a server and a sender's address.");
    if (!isServer(server)) {
      refuse(
        'Write the server as smtp://user@host:587 or smtps://host, with no password: that stays out of the library.',
      );
    }
    return v.is(emailAddress, from) ? { server, from } : refuse(`"${from}" is no e-mail address.`);
  });
}

export const NO_PASSWORD = 'Give it in DAEDAL_SMTP_PASSWORD, or store it with "daedal library login --mail".';

export const storeMailPassword = ({ server }: MailServer, password: string): Promise<void> =>
  storeSecret(server, password, 'Give the password in DAEDAL_SMTP_PASSWORD.');

export const forgetMailPassword = ({ server }: MailServer): Promise<boolean> => forgetSecret(server);

/** Nothing, if the server wants a password that this machine does not have. */
export async function transportTo({ server }: MailServer, password?: string) {
  const { protocol, username, hostname, port } = new URL(server);
  const pass = username && (password || process.env.DAEDAL_SMTP_PASSWORD || (await secretOf(server)));
  if (username && !pass) return undefined;
  const [host, secure] = [hostname.replace(/[[\]]/g, ''), protocol === 'smtps:'];
  const isLocal = /^(localhost|127(\.\d+){3}|::1)$/.test(host);
  const { createTransport } = await import('nodemailer');
  return createTransport({
    host,
    port: Number(port) || (secure ? 465 : pass ? 587 : 25),
    secure,
    // A password crosses a network encrypted or not at all. A relay on this machine rarely has a valid certificate.
    requireTLS: Boolean(pass) && !isLocal,
    tls: { rejectUnauthorized: !isLocal },
    auth: pass ? { user: decodeURIComponent(username), pass } : undefined,
    connectionTimeout: WAIT_MS,
    greetingTimeout: WAIT_MS,
    socketTimeout: 3 * WAIT_MS,
  });
}
