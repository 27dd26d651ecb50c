import { Button, Group, Modal, Stack, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { createContext, use, useState, type ReactNode } from 'react';
import { isOutage } from '../api/errors';
import { useChange } from '../api/queries';
import { useIsOperator } from '../api/viewer';
import { Form, type Typed } from './form';
import { Hint } from './page';
import { ErrorNotice } from './states';

const CloseContext = createContext(() => {});

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. Closing it gives the focus back to what had it before. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const leave = () => {
    onClose();
    opener?.focus();
  };
  return (
    <Modal
      opened
      onClose={leave}
      title={<strong>{title}</strong>}
      size={560}
      // The lock needs an inline stylesheet.
      lockScroll={false}
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      <CloseContext value={leave}>{children}</CloseContext>
    </Modal>
  );
}

interface DialogButtonProps extends ButtonProps {
  label: string;
  title: string;
  /** Mounted anew each time that the dialog opens. */
  children: ReactNode;
}

/** The way in to a change of a cluster, so it is here that a token without the role sees none. */
export function OperatorDialog({ label, title, children, ...button }: DialogButtonProps) {
  const [opened, { open, close }] = useDisclosure();
  if (!useIsOperator()) return null;
  return (
    <>
      <Button onClick={open} {...button}>
        {label}
      </Button>
      {opened && (
        <Dialog title={title} onClose={close}>
          {children}
        </Dialog>
      )}
    </>
  );
}

interface FormProps<Result> {
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  change: (typed: Typed) => Promise<Result>;
  onDone?: (result: Result) => unknown;
  children: ReactNode;
}

/** The content of a `Dialog`. */
export function ChangeForm<Result>(props: FormProps<Result>) {
  const close = use(CloseContext);
  const { submit, danger, disabled, onDone = close, children } = props;
  const change = useChange(props.change);
  function send(typed: Typed) {
    if (!change.isPending) change.mutate(typed, { onSuccess: (result) => void onDone(result) });
  }
  return (
    <Form autoComplete="off" onSubmit={send}>
      <Stack gap="sm" fz="sm">
        {children}
        <ErrorNotice error={change.error} />
        {isOutage(change.error) && (
          <Hint>The request may have got through. Look before you send it again.</Hint>
        )}
        <Group className="dialog-buttons" justify="flex-end" gap="xs">
          <Button size="sm" onClick={close}>
            Back
          </Button>
          <Button
            size="sm"
            variant="filled"
            type="submit"
            color={danger ? 'red' : undefined}
            loading={change.isPending}
            disabled={disabled}
          >
            {submit}
          </Button>
        </Group>
      </Stack>
    </Form>
  );
}
