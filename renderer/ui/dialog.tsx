import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import './dialog.css';

interface DialogProps {
  title: string;
  /** The buttons, the main one last. */
  actions: ReactNode;
  /** Escape does this too. */
  onClose: () => void;
  children: ReactNode;
}

/** For a choice that needs more than a native prompt can show. It is open for as long as it is mounted. */
export function Dialog({ title, actions, onClose, children }: DialogProps) {
  return (
    <ModalOverlay className="ui-dialog-overlay" isOpen onOpenChange={onClose}>
      <Modal>
        <AriaDialog className="ui-dialog">
          <Heading slot="title">{title}</Heading>
          {children}
          <footer>{actions}</footer>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
