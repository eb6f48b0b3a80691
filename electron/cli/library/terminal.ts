import type { Watcher } from '../../library/progress';

const { stderr } = process;
let isShown = false;

/** One line that is written over, and only for a terminal. */
export const terminal: Watcher = {
  show(progress) {
    if (!stderr.isTTY || !(progress || isShown)) return;
    stderr.cursorTo(0);
    stderr.clearLine(0);
    if (progress) stderr.write(`${progress.doing}… ${Math.floor(progress.part * 100)}%`);
    isShown = !!progress;
  },
};
