import { messageOf, Refusal } from '../../../shared/errors';
import { approve } from '../../library/approved';
import { withoutPassword } from '../../library/database/connect';
import { addressOf, initFolder } from '../../library/working-folder';
import { answer, say, type Common } from '../command';

export async function init(options: Common & { db?: string }): Promise<void> {
  const { folder, library } = await initFolder('.', options.db && addressOf(options.db, '.')).catch(
    (error: unknown) => {
      const isStranger = error instanceof Refusal && /for schema daedal/.test(error.message);
      const remedy = 'An admin lets you in with "daedal library people NAME --role artist".';
      throw isStranger ? new Refusal(`Your login has no role in this library. ${remedy}`) : error;
    },
  );
  await library.close();
  await approve(folder).catch((error) => say(`The window will ask before it connects: ${messageOf(error)}`));
  const { user, role, isNew } = library;
  const database = withoutPassword(library.address);
  const next = isNew ? '"daedal library add" puts files in.' : '"daedal library sync" gets its files.';
  answer(options, {
    json: { folder: folder.root, database, created: isNew, user, role },
    text: `${isNew ? 'Made' : 'Joined'} the library in ${database}, as ${user} (${role}). ${next}`,
  });
}
