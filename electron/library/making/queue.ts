import { sql } from 'kysely';
import { PgBoss, type Job } from 'pg-boss';
import { JOB_SCHEMA } from '../database/job-schema';
import { postgresSettings } from '../database/postgres';
import type { Library } from '../library';
import type { Wish } from './backlog';

const NAME = 'reprocess';

/** A job whose worker has been silent for 10 seconds goes to another. */
const POLICY = { heartbeatSeconds: 10, retryLimit: 3, expireInSeconds: 12 * 3600, deleteAfterSeconds: 24 * 3600 };
const HEARTBEAT_MS = 2000;

/** The jobs that the workers of a library on PostgreSQL share. */
export class Queue {
  private constructor(
    private readonly library: Library,
    private readonly boss: PgBoss,
  ) {}

  static async open(library: Library): Promise<Queue> {
    const boss = new PgBoss({
      ...postgresSettings(library.address),
      max: 2,
      schema: JOB_SCHEMA,
      migrate: false,
      supervise: false,
      schedule: false,
      reindex: false,
      monitorIntervalSeconds: 1,
    });
    // What fails in the background fails the next call too, and is reported there.
    boss.on('error', () => {});
    await boss.start();
    await boss.createQueue(NAME, POLICY);
    return new Queue(library, boss);
  }

  async send(wishes: readonly Wish[]): Promise<void> {
    if (wishes.length)
      await this.boss.insert(
        NAME,
        wishes.map((data) => ({ data })),
      );
  }

  /** Takes one job and does it. False if none was waiting. */
  async work(task: (wish: Wish) => Promise<unknown>): Promise<boolean> {
    const { boss } = this;
    const [job] = await boss.fetch<Wish>(NAME);
    if (!job) return (await boss.supervise(NAME), false);
    await this.run(job, task);
    return true;
  }

  /** Whether any job is waiting, or in some worker's hands. */
  async isBusy(): Promise<boolean> {
    const open = sql`select from ${sql.id(JOB_SCHEMA, 'job')} where name = ${NAME} and state < 'completed' limit 1`;
    return (await open.execute(this.library.db)).rows.length > 0;
  }

  close(): Promise<void> {
    return this.boss.stop({ graceful: false }).catch(() => {});
  }

  private async run(job: Job<Wish>, task: (wish: Wish) => Promise<unknown>): Promise<void> {
    const { boss } = this;
    const heart = setInterval(() => void boss.touch(NAME, job.id).catch(() => {}), HEARTBEAT_MS);
    try {
      await task(job.data);
      await boss.complete(NAME, job.id);
    } catch (error) {
      await boss.fail(NAME, job.id).catch(() => {});
      throw error;
    } finally {
      clearInterval(heart);
    }
  }
}
