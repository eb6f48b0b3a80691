import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { commandLine } from '../../../cli/command-line';
import { ANSWER_MARK, type Answer, type Job } from './job';

const LAST_WORDS = 2000;

/** Runs jobs one at a time in another process, which has the memory that they need and may die. The next job starts a new one. */
export class PipelineProcess {
  private child?: ChildProcessWithoutNullStreams;
  private answered?: (answer: Answer) => void;

  async run(job: Job): Promise<Answer> {
    const child = (this.child ??= await this.start());
    return new Promise((resolve) => {
      this.answered = resolve;
      child.stdin.write(`${JSON.stringify(job)}\n`);
    });
  }

  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
    this.answered?.({ fault: 'The pipeline was stopped.' });
  }

  private async start(): Promise<ChildProcessWithoutNullStreams> {
    const { command, args, env } = await commandLine(['library', 'run-jobs']);
    const child = spawn(command, args, { env, windowsHide: true });
    let words = '';
    const ended = (how: string) => {
      if (this.child !== child) return;
      this.child = undefined;
      this.answered?.({
        fault: `The pipeline's process ended (${/out of memory/i.test(words) ? 'out of memory' : how}).`,
      });
    };
    child.on('error', ({ message }) => ended(message));
    child.on('close', (status, signal) => ended(signal ?? `status ${status}`));
    child.stdin.on('error', () => {});
    child.stderr.on('data', (text) => (words = (words + text).slice(0, LAST_WORDS)));
    createInterface({ input: child.stdout }).on('line', (line) => {
      if (!line.startsWith(ANSWER_MARK)) return;
      const answer = JSON.parse(line.slice(ANSWER_MARK.length)) as Answer;
      this.answered?.(answer);
      // WebAssembly that has failed once cannot be trusted with the next file.
      if ('fault' in answer) this.stop();
    });
    return child;
  }
}
