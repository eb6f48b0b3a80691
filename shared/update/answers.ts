import { UserError } from '../errors';
import type { Item, Side } from './item';
import { EVERY, SOURCE, type Decisions, type Doubt } from './types';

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

  /** Nor must one pass for an answer. `words` are the choices that name no asset of the export. */
  checkChosen(here: Side, there: Side, words: readonly string[]): void {
    const isNode = (id: string) => here.labelled(id) ?? here.assets.main.withId(id)[0];
    const isSlot = (id: string) => [...id.matchAll(/\//g)].some(({ index }) => isNode(id.slice(0, index)));
    for (const [id, choice] of this.chosen) {
      if (id === EVERY || id === SOURCE || isSlot(id)) continue;
      if (!here.labelled(id))
        throw new UserError(`There is no question "${id}": this export updates no asset of that id.`);
      if (!words.includes(choice) && !there.labelled(choice))
        throw new UserError(`"${choice}" is no choice for "${id}". Give ${words.join(', ')} or an id in the export.`);
    }
  }
}
