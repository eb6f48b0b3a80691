import { expect, test } from 'vitest';
import { restoreRevision } from '../../electron/library/working/checkout.ts';
import { RecordsDropped } from '../../electron/library/working/gate.ts';
import { logOf } from '../../electron/library/store/log.ts';
import { studio as model } from '../unit/support/collada.js';
import { daedal, openAt } from '../unit/support/workspace.js';
import { onBoth } from './support/studio.js';
import { pairWith } from './support/working.js';

/** Checks the model out, and saves an edit of it as Daedal does. */
async function tweak(artist, editOf) {
  await artist.checkOut('m.dae');
  const file = await openAt(artist.at('m.dae'));
  await file.edit(editOf((id) => file.byId(id).key));
  await file.workspace.save();
}

const renaming = (id) => (keyOf) => ({ kind: 'rename', element: keyOf(id), value: 'Renamed' });

onBoth((engine) => {
  test('an overwriting export is refused, and the update that is offered keeps the work', async () => {
    const { ann, bob } = await pairWith(engine, { 'm.dae': model() });
    await tweak(ann, renaming('shelf'));
    await ann.checkIn();
    await bob.checkOut('m.dae');
    bob.write('m.dae', model().replace('0 0 0 1 0 3', '0 0 0 7 0 3'));
    const refused = await bob.run('checkin', '-m', 'New export');
    expect(refused.status).toBe(3);
    expect(refused.stderr).toMatch(/records of the node "Renamed".*daedal update m.dae --from m.dae/s);

    expect(daedal('update', bob.at('m.dae'), '--from', bob.at('m.dae')).status).toBe(0);
    expect((await bob.checkIn()).revision).toBe(3);
    expect(bob.read('m.dae')).toMatch(/0 0 0 7 0 3.*name="Renamed"/s);
  });

  test('an older save that lacks one record is refused, unless that is agreed to on record', async () => {
    const { ann } = await pairWith(engine, { 'm.dae': model() });
    await tweak(ann, renaming('shelf'));
    const older = ann.read('m.dae');
    await tweak(ann, renaming('lid'));
    await ann.checkIn([''], { keep: true });
    ann.write('m.dae', older);
    await expect(ann.checkIn()).rejects.toMatchObject({ losses: [{ assets: { length: 1 }, isOverwritten: false }] });
    await ann.checkIn([''], { take: true });
    expect((await logOf(ann.library.db, undefined, 1))[0]).toMatchObject({ event: 'records-dropped', path: 'm.dae' });
  });

  test('a deleted node that an export brings back is a dropped record', async () => {
    const { ann } = await pairWith(engine, { 'm.dae': model() });
    await tweak(ann, (keyOf) => ({ kind: 'remove', element: keyOf('shelf') }));
    await ann.checkIn();
    await expect(ann.change({ 'm.dae': model() })).rejects.toThrow(RecordsDropped);
  });

  test('a file that is cut short is refused as unreadable', async () => {
    const { ann } = await pairWith(engine, { 'm.dae': model() });
    await tweak(ann, renaming('shelf'));
    await ann.checkIn();
    await expect(ann.change({ 'm.dae': ann.read('m.dae').slice(0, 300) })).rejects.toThrow('m.dae cannot be read');
  });

  test('going back to before a tweak says that the check-in will need consent', async () => {
    const { ann } = await pairWith(engine, { 'm.dae': model() });
    await tweak(ann, renaming('shelf'));
    await ann.checkIn();
    expect((await restoreRevision(ann, 'm.dae', 1)).note).toMatch(/records of the node "Renamed".*--take/);
    expect((await ann.checkIn([''], { take: true })).revision).toBe(3);
  });

  test('a transfer back lets the next export in', async () => {
    const { ann } = await pairWith(engine, { 'm.dae': model() });
    await tweak(ann, renaming('shelf'));
    await ann.checkIn([''], { keep: true });
    expect(daedal('transfer', ann.at('m.dae'), 'shelf', '--to', 'Maya', '--take').status).toBe(0);
    expect((await ann.checkIn()).revision).toBe(3);
    expect((await ann.change({ 'm.dae': model() })).revision).toBe(4);
  });
});
