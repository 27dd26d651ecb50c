import { z } from 'zod';

/** A strategy's weight option. */
export function weight(defaultValue: number, description: string) {
  return z.number().min(0).max(1e15).default(defaultValue).describe(description);
}

/** A strategy's options when they are all weights, of which at least one must count. */
export function weights<Shape extends Record<string, ReturnType<typeof weight>>>(shape: Shape) {
  return z
    .strictObject(shape)
    .refine(
      (given) => Object.values(given).some((value) => value !== 0),
      `all weights are 0; set one of ${Object.keys(shape).join(', ')} above 0`,
    );
}
