import { readSetting } from '../../library/store/settings';
import { MAIL, setMailServer, type MailServer } from '../../library/workflow/mail-server';
import { sendDue, waitingMail } from '../../library/workflow/outbox';
import { answer, EXIT, say, type Common } from '../command';
import { inLibrary } from './here';

interface Options extends Common, Partial<MailServer> {
  off?: boolean;
  send?: boolean;
  sendDue?: boolean;
}

export const mail = (options: Options): Promise<void> =>
  inLibrary(async (library) => {
    const { server, from, off, send } = options;
    if (off || server || from) await setMailServer(library, off ? null : { server, from });
    if (send) library.require('artist', 'send mail');
    const delivery = send || options.sendDue ? await sendDue(library, send ? 'eager' : undefined) : undefined;
    for (const failure of delivery?.failures ?? []) say(failure);
    if (delivery?.failures.length) process.exitCode = EXIT.finding;
    const [now, waiting] = [await readSetting(library.db, MAIL), await waitingMail(library.db)];
    const lines = [
      now ? `Mail goes from ${now.from} through ${now.server}.` : 'No mail server is set.',
      `${delivery ? `Sent: ${delivery.sent}. ` : ''}Waiting: ${waiting.length}.`,
      ...waiting.map(({ email, attempts, error }) => `  to ${email}${error ? `, attempt ${attempts}: ${error}` : ''}`),
    ];
    answer(options, { json: { server: null, from: null, ...now, ...delivery, waiting }, text: lines.join('\n') });
  });
