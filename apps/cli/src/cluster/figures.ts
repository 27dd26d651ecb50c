// The cells of the tables of nodes and workloads. An unknown figure is a question mark.
const rounded = (value: number | null) =>
  value === null ? '?' : String(Number(value.toFixed(value < 1 ? 2 : 1)));

export const cores = rounded;
export const gibibytes = (mebibytes: number | null) =>
  rounded(mebibytes === null ? null : mebibytes / 1024);

export const share = (part: number | null, whole: number | null) =>
  part === null || !whole ? '?' : `${Math.round((100 * part) / whole)}%`;

/** Leaves out the columns that have a dash in every row. */
export function withoutEmptyColumns([head, ...rows]: readonly (readonly string[])[]): string[][] {
  const isUsed = head!.map((_, column) => rows.some((row) => row[column] !== '-'));
  return [head!, ...rows].map((row) => row.filter((_, column) => isUsed[column]));
}
