import { join } from 'node:path';
import type { PipelineStep } from '../../../../shared/edits/condition';
import type { Facts, Product } from '../../../../shared/library/making';
import { checkedPath } from '../../../../shared/library/paths';
import type { Kind } from '../asset-types';
import type { Terms } from '../facts';

/** One revision that a job reads. */
export interface Input {
  hash: string;
  /** Where it was when it was checked in, which its links are relative to. */
  path: string;
  /** Where its asset is now, and so where the job finds it. */
  home: string;
  /** Where its in-game version goes. */
  built: string;
  /** The paths that it names, each with the home of the input that is meant. */
  uses: [path: string, home: string][];
}

/** Work for the pipeline's process, which sees a folder and never the library. */
export interface Job {
  folder: string;
  /** The subject, then its dependencies. */
  inputs: Input[];
  kind: Kind;
  /** Without them, the subject is only inspected. */
  steps?: PipelineStep[];
}

export interface Result extends Pick<Product, 'links' | 'notes' | 'versions' | 'error'> {
  facts: Omit<Facts, 'thumbnail'>;
  hasThumbnail: boolean;
  terms: Terms;
  /** By their paths in a build, the main one first. */
  files: string[];
}

/** A fault is the machine's or Daedal's, and says nothing of the revision. */
export type Answer = Result | { fault: string };

/** Tells an answer from whatever else a library may print. */
export const ANSWER_MARK = 'daedal-answer ';

type Within = Pick<Job, 'folder'>;

export const inputsFolder = ({ folder }: Within): string => join(folder, 'in');
export const inputFile = (job: Within, home: string): string => join(inputsFolder(job), checkedPath(home));
export const outputFile = ({ folder }: Within, built: string): string => join(folder, 'out', checkedPath(built));
export const thumbnailFile = ({ folder }: Within): string => join(folder, 'thumbnail.png');

export const emptyResult = (): Result => ({
  facts: { triangles: null, diagnostics: [] },
  ...{ hasThumbnail: false, terms: {}, files: [], links: [], notes: [], versions: {}, error: null },
});
