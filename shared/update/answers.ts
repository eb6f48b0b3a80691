import { UserError } from '../errors';
import type { Item } from './item';
import { EVERY, type Decisions, type Doubt } from './types';

/** The user's decisions, and the doubts that they leave open. */
export class Answers {
  readonly open: Doubt[] = [];
  private readonly chosen: Map<string, string>;
  private readonly accepted: Set<string>;

  constructor({ answers, accept }: Decisions) {
    this.chosen = new Map(answers);
    this.accepted = new Set(accept);
  }

  given(id: string): string | undefined {
    return this.chosen.get(id);
  }

  /** The choice that settles the doubt. Without one, the doubt is listed. */
  ask(doubt: Doubt): string | undefined {
    const given = [doubt.id, EVERY].map((id) => this.chosen.get(id));
    const answer = given.find((each) => doubt.choices.some(({ id }) => id === each));
    if (answer === undefined) this.open.push(doubt);
    return answer;
  }

  accepts({ label, title }: Item): boolean {
    return this.accepted.size > 0 && [EVERY, label, title].some((each) => this.accepted.has(each));
  }

  /** A slip in a name must not pass for a change that was accepted. */
  checkAccepted(items: readonly Item[]): void {
    const known = new Set([EVERY, ...items.flatMap(({ label, title }) => [label, title])]);
    const unknown = [...this.accepted].find((label) => !known.has(label));
    if (unknown !== undefined)
      throw new UserError(`No asset that this export updates has the id or name "${unknown}".`);
  }
}
