import { messageOf, Refusal, Rejection, UserError } from '../../shared/errors';

export const EXIT = { done: 0, finding: 1, wrong: 2, refused: 3 } as const;

export interface Common {
  json?: boolean;
}

/** One input's answer: a JSON line, or text for people. */
export interface Answer {
  json: object;
  text: string;
}

export function answer({ json }: Common, given: Answer): void {
  const line = json ? JSON.stringify(given.json) : printable(given.text);
  if (line) process.stdout.write(`${line}\n`);
}

/** Reports an error, and sets the exit status that it calls for. */
export function fail(error: unknown, { json }: Common, file?: string): void {
  const fault = `${file ? `${file}: ` : ''}Daedal failed. ${(error as Error).stack}`;
  const message = error instanceof UserError ? messageOf(error) : fault;
  answer({ json }, { json: { file, error: message }, text: '' });
  say(message);
  process.exitCode = error instanceof Refusal ? EXIT.refused : error instanceof Rejection ? EXIT.finding : EXIT.wrong;
}

/** Answers for each file in turn. A file that fails gets an error, and the others go on. */
export async function forEachFile(files: string[], options: Common, answerFor: (file: string) => Promise<Answer>) {
  for (const file of files) {
    try {
      const { json, text } = await answerFor(file);
      answer(options, { json: { file, ...json }, text });
    } catch (error) {
      fail(error, options, file);
    }
  }
}

export const say = (message: string): boolean => process.stderr.write(`${printable(message)}\n`);

/** For a command that the user is to copy. */
export const quoted = (word: string): string =>
  /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Names come from files, and must not steer the terminal. */
const printable = (text: string) => text.replace(/(?![\n\t])\p{Cc}/gu, '\ufffd');
