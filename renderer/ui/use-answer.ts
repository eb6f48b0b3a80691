import { useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';
import { useSessionState, type Session } from '../store/session';

export interface Answer<Value> {
  value?: Value;
  error?: string;
}

/**
 * Asks the workspace again whenever the question or the file changes. The last answer stands until the next is
 * there, and one that was overtaken is dropped. `refresh` resolves once an answer at least as new is in place.
 */
export function useAnswer<Value>(session: Session, ask: (() => Promise<Value>) | undefined) {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  // A save changes line numbers and perhaps the path, though not the revision, so any new state counts.
  const workspace = useSessionState(session, (state) => state.workspace);
  const question = useRef(ask);
  const latest = useRef<Promise<Answer<Value>>>(undefined);

  const refresh = useCallback(async () => {
    const asked = question.current?.().then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    latest.current = asked;
    for (let awaited = asked as typeof latest.current; awaited; awaited = latest.current) {
      const result = await awaited;
      if (awaited === latest.current) return setAnswer(result);
    }
  }, []);

  useEffect(() => {
    question.current = ask;
    if (workspace) void refresh();
  }, [ask, workspace, refresh]);

  return { ...answer, refresh };
}
