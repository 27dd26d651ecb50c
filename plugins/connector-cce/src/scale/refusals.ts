import type { ScaleRefusal } from '@berth/sdk';
import type { CloudError } from '../api/errors.js';

/**
 * CCE numbers its objections to a well-formed order from 02 up: quotas, no stock of the flavor or of
 * its disks, a flavor unfit for the cluster. Asking again would fail again, and another flavor may not.
 */
const FLAVOR_CODE = /^(CCE\.014000(?!01)\d\d|CCE_CM\.0021)$/;
const FLAVOR_WORDS =
  /sold ?out|sell ?out|out of stock|no available flavor|insufficient.*(quota|resource|flavor)|(quota|resource).*insufficient|quota.*exceed/i;
/** Another operation on the pool is under way. */
export const CONFLICT = /CCE\.01400023|operation conflict/i;
/** Its code is shared with invalid fields, so only the text tells. */
const ALREADY_AT_SIZE = /No scale task needed/i;

/** What a rejected scale call means. Undefined if the pool has the size; throws if it is worth repeating. */
export function refusalIn(error: CloudError): ScaleRefusal | undefined {
  const { status, code, reason } = error;
  if (status === 400 && ALREADY_AT_SIZE.test(reason)) return undefined;
  if (CONFLICT.test(`${code} ${reason}`)) throw error;
  const outOfCapacity = FLAVOR_CODE.test(code) || (status === 400 && FLAVOR_WORDS.test(reason));
  if (!outOfCapacity && !error.isFinal) throw error;
  return { refused: error.message, outOfCapacity };
}
