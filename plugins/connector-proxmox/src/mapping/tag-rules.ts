import { excerpt, type AffinityRule, type Exclusion } from '@berth/sdk';
import { MAX_NAME_LENGTH, type GuestRow, type Resources } from '../api/resources.js';
import { meaningOf, MOVABLE_TAG, tagsOf } from './tags.js';

const KNOWN_TAGS = `berth.pin, ${MOVABLE_TAG}, berth.together.GROUP, berth.apart.GROUP, plb_affinity_GROUP, plb_anti_affinity_GROUP, plb_pin_NODE and plb_ignore`;

/** What a guest's tags, and the mistyped tags of others, ask for. */
export interface TagRules {
  readonly pinned: boolean;
  readonly affinity: readonly AffinityRule[];
  /** The nodes that it may be on. None means any. */
  readonly nodeIds: readonly string[];
  readonly excluded: readonly Exclusion[];
  /** Why some of its tags cannot be followed. */
  readonly problem?: string;
}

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

/** A mistyped tag may stand for a group, and moving that group's members could break it too. */
export function tagRuleReader({ guests, nodes }: Resources): (row: GuestRow) => TagRules {
  const mistyped = guests
    .filter((row) => !row.template)
    .flatMap((row) => tagsOf(row).map((tag) => ({ row, tag })))
    .filter(({ tag }) => meaningOf(tag)?.kind === 'mistyped')
    .sort((a, b) => Number(a.row.vmid) - Number(b.row.vmid));
  // Proxmox writes tags in lower case, whatever a node is called.
  const nodeNames = new Map(nodes.map(({ node }) => [node.toLowerCase(), node]));

  return (row) => {
    const problems: string[] = [];
    const rules: AffinityRule[] = [];
    const nodeIds: string[] = [];
    let pinned = false;
    for (const tag of tagsOf(row)) {
      const meaning = meaningOf(tag);
      if (meaning?.kind === 'pin') pinned = true;
      else if (meaning?.kind === 'rule') rules.push(meaning.rule);
      else if (meaning?.kind === 'mistyped') {
        problems.push(`its tag ${quoted(tag)} is not understood; Berth knows ${KNOWN_TAGS}`);
      } else if (meaning?.kind === 'node') {
        const node = nodeNames.get(meaning.node.toLowerCase());
        if (node) nodeIds.push(node);
        else problems.push(`its tag ${quoted(tag)} names no node of the cluster`);
      }
    }
    problems.push(...rules.flatMap((rule) => problemWith(rule, rules) ?? []));

    const possibleMembers = (mode: AffinityRule['mode']) =>
      rules
        .filter((rule) => rule.mode === mode)
        .flatMap((rule) =>
          mistyped.filter((other) => other.row !== row && mayMean(other.tag, rule)),
        );
    for (const { row: other, tag } of possibleMembers('together')) {
      problems.push(`guest ${other.vmid}'s tag ${quoted(tag)} may mean that they stay together`);
    }
    const avoidedNodes = [...new Set(possibleMembers('apart').map((other) => other.row.node))];
    const reason = 'has a guest whose mistyped tag may mean that they stay apart';
    return {
      pinned,
      affinity: rules.filter((rule) => !problemWith(rule, rules)),
      nodeIds: [...new Set(nodeIds)].sort(),
      excluded: avoidedNodes.length > 0 ? [{ nodeIds: avoidedNodes, reason }] : [],
      problem: problems[0],
    };
  };
}
