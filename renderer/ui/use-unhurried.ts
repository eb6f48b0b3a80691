import { useEffect, useState } from 'react';
import { useSessionState, type Session } from '../store/session';

/** The value, but while the file opens it lags until the page is idle, so that the viewport's first frame goes first. */
export function useUnhurried<Value>(session: Session, value: Value): Value {
  const isOpened = useSessionState(session, ({ opened }) => opened);
  const [lagging, setLagging] = useState(value);
  useEffect(() => {
    if (isOpened) return;
    const request = requestIdleCallback(() => setLagging(value));
    return () => cancelIdleCallback(request);
  }, [isOpened, value]);
  return isOpened ? value : lagging;
}
