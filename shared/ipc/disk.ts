export const DISK_ANSWERS = ['merge', 'keep', 'reload'] as const;

export type DiskAnswer = (typeof DISK_ANSWERS)[number];

/** Another program has replaced the open file, and a reload would lose something. */
export interface DiskChange {
  name: string;
  /** Differs for each change. */
  stamps: string;
  /** It lacks the assets that Daedal owns, as a new export does. */
  isOverwrite: boolean;
  /** `by-conflict` is `startMerging` from `disk`, and `whole` is the answer `merge`. Absent if neither can be done. */
  merge?: 'by-conflict' | 'whole';
}

export interface DiskChannels {
  diskChange(none: null): DiskChange | null;
  answerDiskChange(answer: DiskAnswer): void;
}
