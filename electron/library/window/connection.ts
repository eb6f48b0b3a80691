import { messageOf, refuse } from '../../../shared/errors';
import type { Link } from '../../../shared/ipc/library';
import { explained, NotAdmitted, Unreachable } from '../database/failures';
import type { Library } from '../library';
import { sendDue } from '../workflow/outbox';
import { openLibraryOf, type Desk, type WorkingFolder } from '../working-folder';
import { StatusThread } from './status-thread';

const POLL_MS = 1500;
/** A cable that is pulled gives no error for minutes. */
const PATIENCE_MS = 10_000;
/** How often mail that failed is looked for. */
const MAIL_MS = 60_000;

/** A working folder's library, kept open: it notices others' writes, the server's going, and its coming back. */
export class Connection {
  link: Link = 'unapproved';
  problem?: string;
  library?: Library;
  private password?: string;
  private thread?: StatusThread;
  private tick?: number;
  private timer?: NodeJS.Timeout;
  private polling?: Promise<void>;
  private mailAt = 0;
  private isMailing = false;
  private isClosed = false;

  constructor(
    readonly folder: WorkingFolder,
    private readonly changed: () => void,
  ) {}

  get desk(): Desk {
    const { folder, library, link, problem } = this;
    return library && link === 'open' ? { folder, library } : refuse(problem ?? 'The library is not connected.');
  }

  get statusThread(): StatusThread {
    return (this.thread ??= new StatusThread(this.desk.folder, this.password));
  }

  async connect(password = this.password): Promise<void> {
    await this.polling;
    if (this.link === 'open') return;
    void this.library?.close().catch(() => {});
    this.thread?.end();
    [this.library, this.thread, this.password] = [undefined, undefined, password];
    this.become('connecting');
    await this.poll();
  }

  /** Looks now, rather than at the next turn. */
  poll(): Promise<void> {
    clearTimeout(this.timer);
    return (this.polling ??= this.look().finally(() => {
      this.polling = undefined;
      if (!this.isClosed && (this.link === 'open' || this.link === 'away'))
        this.timer = setTimeout(() => void this.poll(), POLL_MS);
    }));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.thread?.end();
    clearTimeout(this.timer);
    await this.polling;
    await this.library?.close().catch(() => {});
  }

  private async look(): Promise<void> {
    if (this.isClosed) return;
    const waiting = setTimeout(() => this.become('away', "The library's server does not answer."), PATIENCE_MS);
    try {
      this.library ??= await openLibraryOf(this.folder, { password: this.password });
      const [before, tick] = [this.tick, await this.library.tick()];
      this.tick = tick;
      if (this.link !== 'open') this.become('open');
      else if (tick !== before) this.changed();
      if (tick !== before || Date.now() > this.mailAt) void this.sendMail(this.library);
    } catch (cause) {
      const error = explained(cause);
      if (!(error instanceof NotAdmitted))
        this.become(error instanceof Unreachable ? 'away' : 'failed', messageOf(error));
      else this.become('password', this.password ? WRONG_LOGIN : undefined);
    } finally {
      clearTimeout(waiting);
    }
  }

  /** Nothing waits for it, and what fails stays in the outbox. */
  private async sendMail(library: Library): Promise<void> {
    if (this.isMailing) return;
    [this.isMailing, this.mailAt] = [true, Date.now() + MAIL_MS];
    await sendDue(library).catch(() => {});
    this.isMailing = false;
  }

  private become(link: Link, problem?: string): void {
    if (this.isClosed || (link === this.link && problem === this.problem)) return;
    [this.link, this.problem] = [link, problem];
    this.changed();
  }
}

export const WRONG_LOGIN = 'The server does not accept that user and password.';
