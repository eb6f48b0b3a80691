import { messageOf } from '../../shared/errors';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';

/** Shows the failure of a call to the workspace. */
export const attempt = (session: Session, call: Promise<unknown>): void =>
  void call.catch((error) => session.store.setState({ error: messageOf(error) }));

/** For an element of another file: offers to open that file, or to make a local copy. */
export const offerAccess = (session: Session, element: Key): void =>
  attempt(session, session.workspace.call('offerAccess', element));
