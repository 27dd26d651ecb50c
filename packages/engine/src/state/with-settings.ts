import { withSettings, type Settings } from '../ledger/settings.js';
import { SnapshotIndex } from './snapshot-index.js';

const latest = new WeakMap<SnapshotIndex, { settings: Settings; index: SnapshotIndex }>();

/** The index of a snapshot with the settings applied. States are made far more often than either changes. */
export function indexWith(reported: SnapshotIndex, settings: Settings): SnapshotIndex {
  const known = latest.get(reported);
  if (known?.settings === settings) return known.index;
  const snapshot = withSettings(reported.snapshot, settings);
  if (snapshot === reported.snapshot) return reported;
  const index = new SnapshotIndex(snapshot, reported);
  latest.set(reported, { settings, index });
  return index;
}
