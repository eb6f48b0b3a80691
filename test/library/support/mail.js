import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

/** A real SMTP server on the loopback address, until the test ends. With a `password` it wants a login. */
export async function startMailServer({ port = 0, password, rejects } = {}) {
  const mails = [];
  const server = new SMTPServer({
    logger: false,
    closeTimeout: 1,
    disableReverseLookup: true,
    authOptional: !password,
    onAuth: (login, _session, done) =>
      login.password === password ? done(null, { user: login.username }) : done(new Error('Wrong password')),
    onRcptTo: ({ address }, _session, done) => done(address === rejects ? new Error('No such person') : null),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address).join(), text: await text(stream) });
      done();
    },
  });
  server.on('error', () => {});
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  return { mails, port: server.server.address().port };
}
