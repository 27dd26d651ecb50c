import { Button, CopyButton, Group, TextInput } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { Panel } from '../ui/page';
import { Notice } from '../ui/status';
import type { NewToken } from './token-form';

export function NewSecret({ token, onDone }: { token: NewToken; onDone: () => void }) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // The dialog that closes gives the focus back to its button first.
    const timer = setTimeout(() => field.current?.focus(), 50);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Panel title={`The token "${token.name}" is ready`}>
      <Notice tone="warn" title="Copy it now.">
        Berth keeps only its hash, and cannot show it again.
      </Notice>
      <Group gap="xs">
        <TextInput
          ref={field}
          flex="1 1 320px"
          aria-label="Secret"
          readOnly
          autoComplete="off"
          value={token.secret}
          onFocus={({ target }) => target.select()}
        />
        {/* A page that is served over plain HTTP has no clipboard. */}
        {isSecureContext && (
          <CopyButton value={token.secret}>
            {({ copied, copy }) => (
              <Button size="sm" variant="filled" onClick={copy}>
                {copied ? 'Copied' : 'Copy'}
              </Button>
            )}
          </CopyButton>
        )}
        <Button size="sm" onClick={onDone}>
          Done
        </Button>
      </Group>
    </Panel>
  );
}
