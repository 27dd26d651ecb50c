export function toMiB(bytes: number | null): number | null {
  return bytes === null ? null : bytes / 2 ** 20;
}

export function toGiB(bytes: number | null): number | null {
  return bytes === null ? null : bytes / 2 ** 30;
}

/** Proxmox gives `cpu` as a fraction of the same row's `maxcpu`. */
export function usedCores(row: { cpu: number | null; maxcpu: number | null }): number | null {
  return row.cpu === null || !row.maxcpu ? null : row.cpu * row.maxcpu;
}
