import type { LibraryState } from '../../shared/ipc/library';
import { Button } from '../ui/button';
import { LoginDialog } from './dialogs/join';
import { ask, attempt, showDialog } from './store';

type Folder = NonNullable<LibraryState['folder']>;

/** Why the library does not answer. */
export function linkWords({ link, address }: Folder, problem = ''): string {
  if (link === 'connecting') return 'Connecting to the library…';
  if (link === 'password') return problem || `The library at ${address} asks for your password.`;
  if (link === 'unapproved') {
    return `This folder names the library at ${address}, which you have not used on this machine. Connect only if you trust it.`;
  }
  return link === 'away' ? `${problem} Local files still open, and Daedal keeps trying.` : problem;
}

export function LinkRemedy({ folder: { link } }: { folder: Folder }) {
  if (link === 'connecting' || link === 'away') return null;
  const remedy = () => (link === 'password' ? showDialog(<LoginDialog />) : void attempt(ask('connect', {})));
  return (
    <Button primary onPress={remedy}>
      {link === 'password' ? 'Log In…' : link === 'unapproved' ? 'Connect' : 'Try Again'}
    </Button>
  );
}
