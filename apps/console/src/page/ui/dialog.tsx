import { Button, Group, Modal, Stack, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { createContext, use, useRef, type ReactNode } from 'react';
import { isOutage } from '../api/errors';
import { useChange } from '../api/queries';
import { useIsOperator } from '../api/viewer';
import { Form, type Typed } from './form';
import { Hint } from './page';
import { ErrorNotice } from './states';

const CloseContext = createContext(() => {});

interface DialogButtonProps extends ButtonProps {
  label: string;
  title: string;
  /** Mounted anew each time that the dialog opens. */
  children: ReactNode;
}

/** The only way in to a change of a cluster, so it is here that a token without the role sees none. */
export function OperatorDialog({ label, title, children, ...button }: DialogButtonProps) {
  const [opened, { open, close }] = useDisclosure();
  const opener = useRef<HTMLButtonElement>(null);
  if (!useIsOperator()) return null;
  const leave = () => {
    close();
    opener.current?.focus();
  };
  return (
    <>
      <Button ref={opener} onClick={open} {...button}>
        {label}
      </Button>
      {opened && (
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

/** The content of an `OperatorDialog`. */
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
