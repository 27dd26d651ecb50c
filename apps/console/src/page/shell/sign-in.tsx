import {
  currentNotice,
  offersProvider,
  REFUSED_TOKEN,
  setToken as keepToken,
  signInAtProvider,
} from '@berth/browser-session';
import { Button, Divider, Group, Stack, TextInput, Title } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useActionState, useEffect, useState } from 'react';
import { isRefusedToken } from '../api/errors';
import { berth } from '../api/session';
import { ErrorNotice } from '../ui/states';
import { Notice } from '../ui/status';
import logo from './logo.svg';

function ProviderButtons({ offersOtherAccount }: { offersOtherAccount?: boolean }) {
  const [error, setError] = useState<Error | null>(null);
  const leave = (asOtherAccount: boolean) => () =>
    void signInAtProvider({ asOtherAccount }).catch(setError);
  return (
    <>
      <Button size="sm" variant="filled" onClick={leave(false)}>
        Continue with single sign-on
      </Button>
      {offersOtherAccount && (
        <Button size="sm" onClick={leave(true)}>
          Use another account
        </Button>
      )}
      <ErrorNotice error={error} />
      <Divider label="or" styles={{ label: { color: 'var(--muted)' } }} />
    </>
  );
}

export function SignIn() {
  const [hasProvider, setHasProvider] = useState(false);
  useEffect(() => void offersProvider().then(setHasProvider), []);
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
  const notice = error ? isRefusedToken(error) && REFUSED_TOKEN : currentNotice();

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
          {notice ? (
            <Notice tone="bad" role="alert" title={notice.title}>
              {notice.detail}
            </Notice>
          ) : (
            <ErrorNotice error={error} />
          )}
          {hasProvider && (
            <ProviderButtons offersOtherAccount={currentNotice()?.offersOtherAccount} />
          )}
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
          <Button
            size="sm"
            variant={hasProvider ? 'default' : 'filled'}
            type="submit"
            loading={checking}
          >
            Sign in
          </Button>
        </Stack>
      </form>
    </main>
  );
}
