import { refuse } from '../errors';
import type { State } from './types';

export const STATE_WORDS: Record<State, string> = { 'not-ready': 'not ready', ready: 'ready for game', final: 'final' };

const SPELLINGS: [RegExp, State][] = [
  [/^(notready(for(the)?game)?|unready|wip|draft)$/, 'not-ready'],
  [/^(ready(for(the)?game)?|gameready)$/, 'ready'],
  [/^final$/, 'final'],
];

/** Takes "Ready for game", "not_ready" and the like. */
export const stateNamed = (text: string): State | undefined =>
  SPELLINGS.find(([pattern]) => pattern.test(text.toLowerCase().replace(/[\s_-]/g, '')))?.[1];

export const checkedState = (text: string): State =>
  stateNamed(text) ?? refuse(`"${text}" is no state. The states are not-ready, ready and final.`);

export const VERDICTS = ['approved', 'rejected', 'pending'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A lead's verdict on one revision. */
export interface Approval {
  verdict: Exclude<Verdict, 'pending'>;
  by: string;
  time: string;
  revision: number;
}

export interface Metadata {
  author: string;
  copyright: string;
  placeholder: boolean;
  approval: Approval | null;
  /** Pages of a bug tracker: http or https. */
  bugs: string[];
  tags: string[];
  groups: { group: string; part: string }[];
}

/** What is left out stays as it is. */
export interface MetadataChange {
  author?: string;
  copyright?: string;
  placeholder?: boolean;
  approval?: Verdict;
  addTags?: readonly string[];
  removeTags?: readonly string[];
  addBugs?: readonly string[];
  removeBugs?: readonly string[];
}

export const isWebLink = (text: string): boolean => /^https?:\/\/\S+$/i.test(text);

/** What a file can be to a game object, beside `lod0`, `lod1` and so on. */
export const PARTS = ['model', 'collision', 'sound', 'clip', 'texture', 'other'] as const;

/** One game object. */
export interface Group {
  name: string;
  members: { asset: number; path: string; part: string }[];
}

export interface Subscription {
  person: string;
  /** Of a file, or of a folder with all that is ever below it. */
  path: string;
}

export interface Notice {
  id: number;
  asset: number | null;
  /** Where the asset is now. */
  path: string | null;
  time: string;
  text: string;
  /** In this working folder. */
  isSeen: boolean;
}
