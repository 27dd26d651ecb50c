export interface Reply {
  readonly status: number;
  /** A string is sent as it is. */
  readonly body?: object | string;
  readonly headers?: Readonly<Record<string, string>>;
}

export const cceError = (status: number, errorCode: string, errorMessage: string): Reply => ({
  status,
  body: { errorCode, errorMessage },
});

export const gatewayError = (status: number, code: string, message: string): Reply => ({
  status,
  body: { error_code: code, error_msg: message },
});
