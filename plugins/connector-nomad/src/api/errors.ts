import { StatusError } from '@berth/connector-kit';

/** Catches Nomad's own "not found". A proxy's 404 says nothing about the thing that was asked for. */
export function unlessMissing(thing: 'node' | 'job' | 'ACL token') {
  return (error: unknown): undefined => {
    if (error instanceof StatusError && error.reason.endsWith(`${thing} not found`)) return;
    throw error;
  };
}
