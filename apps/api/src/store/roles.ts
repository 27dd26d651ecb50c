/** Each role may do everything that the roles before it may. */
export const ROLES = ['AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];
