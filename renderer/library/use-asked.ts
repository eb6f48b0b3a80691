import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { Item, LibraryChannels } from '../../shared/ipc/library';
import type { Answer } from '../ui/use-answer';
import { ask, useLibrary } from './store';

/** Changes whenever an answer may have, and is absent while the library cannot answer. */
export const useVersion = (): number | undefined =>
  useLibrary(({ state }) => (state?.folder?.link === 'open' ? state.version : undefined));

/**
 * Asks again whenever the library changes, unless it is to ask `once`, and not at all without an argument. An answer stands until the next one to
 * the same question is there.
 */
export function useAsked<Name extends keyof LibraryChannels>(
  channel: Name,
  argument: Parameters<LibraryChannels[Name]>[0] | undefined,
  how?: 'once',
): Answer<ReturnType<LibraryChannels[Name]>> {
  const [question, latest] = [JSON.stringify(argument), useVersion()];
  const version = how && latest !== undefined ? 0 : latest;
  const [answer, setAnswer] = useState<Answer<unknown> & { question?: string }>({});
  useEffect(() => {
    if (question === undefined || version === undefined) return;
    let isWanted = true;
    void ask(channel, JSON.parse(question))
      .then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      )
      .then(
        (result) =>
          isWanted &&
          setAnswer((last) => ({ ...(last.question === question && last), error: undefined, ...result, question })),
      );
    return () => void (isWanted = false);
  }, [channel, question, version]);
  return answer.question === question ? (answer as Answer<ReturnType<LibraryChannels[Name]>>) : {};
}

/** Files or folders. Without `items`, nothing is known of them, and the library says what cannot be done. */
export interface Target {
  paths: string[];
  items?: Item[];
}

const MOST_LOOKED_AT = 500;

/** Absent while nothing is selected, or the answer is on its way. */
export function useSelection(): Target | undefined {
  const paths = useLibrary(({ selected }) => selected);
  const isMany = paths.length > MOST_LOOKED_AT;
  const { value: items } = useAsked('items', paths.length && !isMany ? paths : undefined);
  return isMany ? { paths } : items?.length ? { paths: items.map(pathOf), items } : undefined;
}

/** In the library. Until the next sync, a file that another has moved has a different one in the working folder. */
export const pathOf = ({ asset, path }: Pick<Item, 'asset' | 'path'>): string => asset?.path ?? path;
