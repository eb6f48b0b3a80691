import { expect, test } from 'vitest';
import { WarmUp } from '../../../../electron/workspace/warm-up.ts';

test('the scene that warms a workspace up is read without a problem', async () => {
  const warmUp = new WarmUp();
  await warmUp.run();
  expect(warmUp.view.diagnostics()).toEqual([]);
});

test('nothing is read once a file has come', async () => {
  const warmUp = new WarmUp();
  const running = warmUp.run();
  warmUp.stop();
  await running;
  expect(warmUp.view).toBeUndefined();
});
