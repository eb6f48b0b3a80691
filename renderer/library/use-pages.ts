import { useEffect, useMemo, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { Item, Shelf } from '../../shared/ipc/library';
import type { Query } from '../../shared/library/search';
import { ask } from './store';
import { useVersion } from './use-asked';

export const PAGE = 200;

export interface Search {
  shelf: Shelf;
  query: Query;
}

interface Found {
  question: string;
  total: number;
  pages: Record<number, Item[] | undefined>;
  error?: string;
}

/** A search's results, of which only the pages that are wanted are fetched. The last stand until others are there. */
export function usePages(search: Search) {
  const [question, version] = [JSON.stringify(search), useVersion()];
  const [found, setFound] = useState<Found>();
  const fetcher = useMemo(() => {
    const asked = new Set<number>();
    const fetcher = {
      isCurrent: true,
      async want(page: number): Promise<void> {
        if (asked.has(page) || version === undefined) return;
        asked.add(page);
        try {
          const request = { ...(JSON.parse(question) as Search), offset: page * PAGE, limit: PAGE };
          const { items, total } = await ask('browse', request);
          if (!fetcher.isCurrent) return;
          setFound((last) => ({
            question,
            total,
            pages: { ...(last?.question === question && last.pages), [page]: items },
          }));
        } catch (error) {
          const failed = { question, total: 0, pages: {}, error: messageOf(error) };
          if (fetcher.isCurrent) setFound((last) => (last?.question === question && last.total ? last : failed));
        }
      },
    };
    return fetcher;
  }, [question, version]);

  useEffect(() => {
    fetcher.isCurrent = true;
    void fetcher.want(0);
    return () => void (fetcher.isCurrent = false);
  }, [fetcher]);

  return {
    found,
    isCurrent: found?.question === question,
    want: fetcher.want,
    at: (index: number) => found?.pages[Math.floor(index / PAGE)]?.[index % PAGE],
    indexOf(isIt: (item: Item) => boolean): number {
      for (const [page, items = []] of Object.entries(found?.pages ?? {})) {
        const at = items.findIndex(isIt);
        if (at >= 0) return Number(page) * PAGE + at;
      }
      return -1;
    },
  };
}
