import { useState } from 'react';
import type { LibraryChannels, Plan, Report } from '../../../shared/ipc/library';
import { counted } from '../../ui/words';
import { ask, showDialog, useLibrary } from '../store';
import { Brought } from './brought';
import { Comment, Form } from './form';

/** What lies outside the working folder goes into the folder that is on show. */
export async function startAdding(from: Parameters<LibraryChannels['planAdding']>[0]['from']): Promise<Report> {
  const plan = await ask('planAdding', { from, into: useLibrary.getState().folder });
  if (plan?.files.length) showDialog(<AddDialog plan={plan} />);
  return plan?.files.length === 0 ? ['There is nothing there that the library lacks.'] : [];
}

function AddDialog({ plan }: { plan: Plan }) {
  const [comment, setComment] = useState('');
  return (
    <Form
      title={`Add ${counted(plan.files.length, 'file')} to the library`}
      verb="Add"
      isReady={!!comment.trim()}
      submit={() => ask('add', comment)}
    >
      <Brought label="Files to add" plan={plan} />
      <Comment value={comment} onChange={setComment} />
    </Form>
  );
}
