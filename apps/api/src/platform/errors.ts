import { BerthError } from '@berth/sdk';

export function notFound(field: string, problem: string): BerthError {
  return new BerthError('NOT_FOUND', `${field}: ${problem}`, field);
}

export function overloaded(message: string): BerthError {
  return new BerthError('OVERLOADED', message);
}
