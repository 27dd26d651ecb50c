import type { Reply } from '@berth/connector-kit/test-server';

export const cceError = (status: number, errorCode: string, errorMessage: string): Reply => ({
  status,
  body: { errorCode, errorMessage },
});

export const gatewayError = (status: number, code: string, message: string): Reply => ({
  status,
  body: { error_code: code, error_msg: message },
});
