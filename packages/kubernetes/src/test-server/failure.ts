import type { Reply } from '@berth/connector-kit/test-server';

export const failure = (status: number, message: string): Reply => ({
  status,
  body: { kind: 'Status', status: 'Failure', code: status, message },
});
