import * as v from 'valibot';
import type { Key } from '../xml/key';

const word = v.pipe(v.string(), v.maxLength(4096));

/** What the user has decided about an update. Assets go by their labels, which hold from one run to the next. */
export const decisionFields = {
  /** The tool that the export counts as, if not the one that it names. */
  as: v.optional(word),
  /** A choice for each doubt, by the doubt's id. `*` answers all that offer its choice. */
  answers: v.optional(v.array(v.tuple([word, word]))),
  /** The assets whose ignored changes are to be applied after all. `*` stands for all. */
  accept: v.optional(v.array(word)),
};

export type Decisions = v.InferOutput<v.ObjectSchema<typeof decisionFields, undefined>>;

export const EVERY = '*';

/** The id of the doubt about which part of the file an export updates. */
export const SOURCE = 'source';

/** Something that an update will not guess. */
export interface Doubt {
  id: string;
  text: string;
  choices: { id: string; label: string }[];
}

export interface Entry {
  kind: string;
  name: string;
  /** For one without a name, the name of what uses it. */
  usedBy?: string;
  /** Its id, or where it has none, its place. */
  label: string;
  /** Absent for what is not in the file. */
  key?: Key;
  /** In words: "transform", "diffuse". */
  changes: string[];
}

export interface IgnoredEntry extends Entry {
  owner: string;
  accepted: boolean;
}

/** What an update will do. It can be applied once no doubts are left. */
export interface Preview {
  tool: string | null;
  /** The embedded file that is updated; null for the file's own assets. */
  source: string | null;
  updated: Entry[];
  added: Entry[];
  removed: Entry[];
  ignored: IgnoredEntry[];
  questions: Doubt[];
  notes: string[];
}
