import { messageOf } from '../../shared/errors';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';

/** Shows the element in Properties, and selects the node that it is or lies in. */
export async function jumpTo(session: Session, element: Key): Promise<void> {
  const { store, scene } = session;
  store.setState({ inspected: element });
  try {
    const { node } = await session.workspace.call('inspect', element);
    const placement = node === undefined ? undefined : scene.placementsOf(node).at(0);
    if (placement?.parent && store.getState().inspected === element) store.setState({ selection: [placement.path] });
  } catch (error) {
    store.setState({ error: messageOf(error) });
  }
}
