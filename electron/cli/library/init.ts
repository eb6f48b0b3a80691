import { withoutPassword } from '../../library/database/connect';
import { addressOf, initFolder } from '../../library/working-folder';
import { answer, type Common } from '../command';

export async function init(options: Common & { db?: string }): Promise<void> {
  const { folder, library } = await initFolder('.', options.db && addressOf(options.db, '.'));
  await library.close();
  const { user, role, isNew } = library;
  const database = withoutPassword(library.address);
  const next = isNew ? '"daedal library add" puts files in.' : '"daedal library sync" gets its files.';
  answer(options, {
    json: { folder: folder.root, database, created: isNew, user, role },
    text: `${isNew ? 'Made' : 'Joined'} the library in ${database}, as ${user} (${role}). ${next}`,
  });
}
