import { excerpt, type AffinityRule } from '@berth/sdk';
import { MAX_NAME_LENGTH, type GuestRow, type Resources } from '../api/resources.js';
import { isMistyped, isPin, MOVABLE_TAG, nodeOf, ruleOf, tagsOf } from './tags.js';
import { guestName } from '../api/guest-name.js';

const KNOWN_TAGS = `berth.pin, ${MOVABLE_TAG}, berth.together.GROUP, berth.apart.GROUP, plb_affinity_GROUP, plb_anti_affinity_GROUP, plb_pin_NODE and plb_ignore`;

const quoted = (tag: string) => `"${excerpt(tag, [])}"`;
const withDots = (text: string) => text.toLowerCase().replace(/[_+-]/g, '.');

function mayMean(tag: string, { group }: AffinityRule): boolean {
  return withDots(tag).endsWith(`.${withDots(group.replace(/^plb_(anti_)?affinity_/i, ''))}`);
}

function problemWith({ group, mode }: AffinityRule, all: readonly AffinityRule[]) {
  if (group.length > MAX_NAME_LENGTH) return `a group's name is over ${MAX_NAME_LENGTH} long`;
  const isContradictory = all.some((other) => other.group === group && other.mode !== mode);
  return isContradictory
    ? `its tags keep "${group}" both together and apart; remove one`
    : undefined;
}

/** What a guest's tags, and the mistyped tags of others, ask for. */
export function tagRuleReader({ guests, nodes }: Resources) {
  // A mistyped tag may stand for a group, and moving that group's members could break it too.
  const mistyped = guests
    .filter((row) => !row.template)
    .flatMap((row) => tagsOf(row).map((tag) => ({ row, tag })))
    .filter(({ tag }) => isMistyped(tag))
    .sort((a, b) => Number(a.row.vmid) - Number(b.row.vmid));
  // Proxmox writes tags in lower case, whatever a node is called.
  const nodeNames = new Map(nodes.map(({ node }) => [node.toLowerCase(), node]));
  const knownNodeOf = (tag: string) => nodeNames.get(nodeOf(tag)?.toLowerCase() ?? '');

  return (row: GuestRow) => {
    const tags = tagsOf(row);
    const rules = tags.flatMap((tag) => ruleOf(tag) ?? []);
    const problems = tags.flatMap((tag) => {
      if (isMistyped(tag))
        return `its tag ${quoted(tag)} is not understood; Berth knows ${KNOWN_TAGS}`;
      return nodeOf(tag) && !knownNodeOf(tag)
        ? `its tag ${quoted(tag)} names no node of the cluster`
        : [];
    });
    problems.push(...rules.flatMap((rule) => problemWith(rule, rules) ?? []));

    const possibleMembers = (mode: AffinityRule['mode']) =>
      rules
        .filter((rule) => rule.mode === mode)
        .flatMap((rule) =>
          mistyped.filter((other) => other.row !== row && mayMean(other.tag, rule)),
        );
    for (const { row: other, tag } of possibleMembers('together')) {
      problems.push(
        `the tag ${quoted(tag)} of guest ${guestName(other)} may mean that they stay together`,
      );
    }
    const avoidedNodes = [...new Set(possibleMembers('apart').map((other) => other.row.node))];
    const reason = 'has a guest whose mistyped tag may mean that they stay apart';
    return {
      pinned: tags.some(isPin),
      affinity: rules.filter((rule) => !problemWith(rule, rules)),
      /** The nodes that it may be on. None means any. */
      nodeIds: [...new Set(tags.flatMap((tag) => knownNodeOf(tag) ?? []))].sort(),
      excluded: avoidedNodes.length > 0 ? [{ nodeIds: avoidedNodes, reason }] : [],
      problem: problems[0],
    };
  };
}
