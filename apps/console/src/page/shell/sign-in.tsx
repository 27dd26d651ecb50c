import { setToken as keepToken } from '@berth/browser-session';
import { Button, Group, Stack, TextInput, Title } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useActionState } from 'react';
import { isRefusedToken } from '../api/errors';
import { berth } from '../api/session';
import { ErrorNotice } from '../ui/states';
import { Notice } from '../ui/status';
import logo from './logo.svg';

export function SignIn({ refused }: { refused?: boolean }) {
  const [token, setToken] = useInputState('');
  const [error, signIn, checking] = useActionState<Error | null>(async () => {
    try {
      await berth(token).query({ viewer: { name: true } }, { timeoutSeconds: 10 });
      keepToken(token.trim());
      return null;
    } catch (failure) {
      return failure as Error;
    }
  }, null);

  return (
    <main className="sign-in">
      <title>Sign in · Berth</title>
      <form action={signIn}>
        <Stack className="panel" p="xl">
          <Group gap="sm">
            <img src={logo} alt="" width={32} height={32} />
            <Title order={1} fz={22} fw={650}>
              Sign in to Berth
            </Title>
          </Group>
          <TextInput
            type="password"
            label="API token"
            description="The admin token that Berth prints, or one made with it. Only this tab keeps it."
            autoComplete="off"
            autoFocus
            required
            withAsterisk={false}
            value={token}
            onChange={setToken}
          />
          {(error ? isRefusedToken(error) : refused) ? (
            <Notice tone="bad" role="alert" title="The token was refused.">
              It is mistyped, revoked or for another server.
            </Notice>
          ) : (
            <ErrorNotice error={error} />
          )}
          <Button size="sm" variant="filled" type="submit" loading={checking}>
            Sign in
          </Button>
        </Stack>
      </form>
    </main>
  );
}
