import type { Session } from '../store/session';

/** State that is made on first use and lasts as long as its session, whether or not a panel shows it. */
export function perSession<Value>(create: (session: Session) => Value): (session: Session) => Value {
  const values = new WeakMap<Session, Value>();
  return (session) => {
    if (!values.has(session)) values.set(session, create(session));
    return values.get(session) as Value;
  };
}
