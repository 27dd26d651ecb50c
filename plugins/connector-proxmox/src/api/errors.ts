import type { StatusError } from '@berth/connector-kit';
import { ConnectorError } from '@berth/sdk';

/** The node that was asked could not get an answer from the node that the path names. */
export const isForwardingFailure = ({ status }: StatusError) => status >= 595;

/** Rights are the same on every node, so another URL would not help. */
export class PrivilegeError extends ConnectorError {}
