import type { Contents } from '../../shared/inspect/types';
import { matcher } from '../ui/search';

export type Line =
  | { kind: 'library'; title: string; count: number; isOpen: boolean }
  | ({ kind: 'item' } & Contents[number]['items'][number]);

/** Each library's title, and its items unless it is closed. A search leaves out the libraries where it finds nothing. */
export function linesOf(contents: Contents, query: string, closed: ReadonlySet<string>): Line[] {
  const matches = matcher(query);
  return contents.flatMap(({ title, items }): Line[] => {
    const found = items.filter(({ name, id = '', owner = '', note = '' }) =>
      matches(`${title} ${name} ${id} ${owner} ${note}`),
    );
    if (!found.length) return [];
    const isOpen = !closed.has(title);
    const lines = isOpen ? found.map((item) => ({ kind: 'item' as const, ...item })) : [];
    return [{ kind: 'library', title, count: found.length, isOpen }, ...lines];
  });
}
