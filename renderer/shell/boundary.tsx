import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { showError } from '../store/app';
import { Button } from '../ui/button';
import { Empty } from '../ui/empty';

interface BoundaryProps {
  title: string;
  /** For a bar or a dialog, which has no room for a message: it goes, and a notice says why. */
  isSmall?: boolean;
  children: ReactNode;
}

/** A fault in one part must not take down the window, from which the file can still be saved. */
export class Boundary extends Component<BoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override componentDidCatch(error: unknown) {
    if (this.props.isSmall) showError(`${this.props.title} stopped working. ${messageOf(error)}`);
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    if (this.props.isSmall) return null;
    return (
      <div className="panel-failure" role="alert">
        <Empty icon={CircleAlert} title={`${this.props.title} stopped working`}>
          <p>{this.state.failure}</p>
          <Button onPress={() => this.setState({ failure: undefined })}>Try again</Button>
        </Empty>
      </div>
    );
  }
}
