// Describes the events of operators' rules, each of which may be about many workloads.
import { groupBy, listed, listRules, type RulesEvent } from '@berth/engine';

type Entry = RulesEvent['workloads'][number];

const MAX_SENTENCES = 5;

const titleOf = ({ id, name }: Entry) => (name === id ? id : `${name} (${id})`);

/** One sentence for all the workloads of which the same is said. */
function grouped(
  workloads: readonly Entry[],
  sentenceAbout: (entry: Entry) => (titles: string) => string,
): string {
  const groups = groupBy(workloads, (entry) => sentenceAbout(entry)(''));
  const said = [...groups.values()]
    .slice(0, MAX_SENTENCES)
    .map((entries) => sentenceAbout(entries[0]!)(listed(entries.map(titleOf))));
  return [...said, ...(groups.size > MAX_SENTENCES ? ['The data has the rest.'] : [])].join(' ');
}

export function narrateRules(event: RulesEvent): string {
  const nodeNames = new Map(event.type === 'rules.set' ? event.nodeNames : []);
  return grouped(event.workloads, (entry) => (titles) => {
    if (event.type === 'rules.dropped')
      return `The rules of ${titles} were dropped: ${event.reason}.`;
    if (event.type === 'rules.tracked')
      return entry.missingSince === undefined
        ? `The rules of ${titles} still apply, after an absence or a rename.`
        : `The rules of ${titles} are kept for a day, although no snapshot shows the workload.`;
    const rules = listRules(entry, 'OPERATOR', null, (id) => nodeNames.get(id) ?? id);
    return rules.length === 0
      ? `The rules of ${titles} were cleared.`
      : `The rules of ${titles} were set to: ${rules.map((rule) => rule.description).join('; ')}.`;
  });
}
