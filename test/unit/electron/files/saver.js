// A process that makes one edit and saves it. It says "now" at a chosen step on the disk, and may stand still there.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { openFile } from '../../../../electron/workspace/loader.ts';
import { Workspace } from '../../../../electron/workspace/workspace.ts';

const { path, others = {}, step, waits, uid, fullAt } = JSON.parse(process.argv[2]);
let steps = 0;

function watch(holder, names) {
  for (const name of names) {
    const real = holder[name];
    holder[name] = function (...args) {
      if (++steps === step) fs.writeSync(1, 'now\n');
      if (steps === step && waits) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      const isFull = steps >= fullAt && ['open', 'mkdir', 'write'].includes(name);
      return isFull ? Promise.reject(Object.assign(new Error('full'), { code: 'ENOSPC' })) : real.apply(this, args);
    };
  }
}

async function main() {
  if (uid) process.setuid(uid);
  const workspace = new Workspace(await openFile(path));
  const element = workspace.assets.main.withId('node')[0].key;
  await workspace.edit([{ kind: 'rename', element, value: 'New' }], {});
  for (const [name, text] of Object.entries(others))
    workspace.assets.files.set(join(dirname(path), name), text && Buffer.from(text));
  const handle = await fs.promises.open(path);
  await handle.close();
  watch(Object.getPrototypeOf(handle), ['write', 'sync', 'chmod']);
  watch(fs.promises, ['open', 'mkdir']);
  watch(fs, ['renameSync', 'rmSync']);
  const result = await workspace.save().catch(({ message }) => message);
  console.log(JSON.stringify({ result, steps, isDirty: workspace.history.isDirty }));
}

void main();
