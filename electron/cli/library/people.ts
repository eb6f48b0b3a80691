import { refuse } from '../../../shared/errors';
import type { Role } from '../../../shared/library/types';
import { peopleIn, setEmail, setRole } from '../../library/admin/people';
import { answer, say, type Common } from '../command';
import { inLibrary } from './here';

interface Options extends Common {
  role?: Role | 'none';
  email?: string;
}

export const people = (name: string | undefined, options: Options): Promise<void> =>
  inLibrary(async (library) => {
    const { role, email } = options;
    if (role || email !== undefined) name ??= refuse('Name the person: "daedal library people NAME --role artist".');
    if (role) library.require('admin', 'give out roles');
    if (email !== undefined) await setEmail(library, name!, email === 'none' || !email ? null : email);
    if (role) await setRole(library, name!, role === 'none' ? null : role);
    if (role === 'none' && name === library.user) return void say(`${name} has no role any more.`);
    const all = await peopleIn(library.db, library.engine);
    const shown = all.filter((person) => name === undefined || person.name === name);
    for (const person of shown) {
      const text = `${person.name}: ${[person.role ?? 'no role', person.email].filter(Boolean).join(', ')}`;
      answer(options, { json: person, text });
    }
    if (name !== undefined && !shown.length) say(`${name} has no role and no address.`);
    if (library.engine === 'sqlite' && !all.some((person) => person.role)) {
      say('Nobody has a role, so everybody may do everything.');
    }
  });
