import type { ScaleOutRequest } from '@berth/sdk';
import { Answer } from './answer.js';
import type { Effort } from './effort.js';
import { Ledger } from './ledger.js';
import { packingOf, type Packing } from './merit.js';
import { chooseMix } from './mix/choose-mix.js';
import { leftOut, type Item, type NewNode, type Offer } from './model.js';
import { highestPriority } from './priority.js';
import { chooseNodes, type Choice } from './round.js';
import { lostToAntiAffinity, lostToPoolLimit, type Loss } from './verdicts.js';

/** The offers that can still house something, and those that this plan's orders have shut out. */
function stillOpen(ledger: Ledger, offers: readonly Offer[], waiting: readonly Item[]) {
  const open: Offer[] = [];
  const shut: Loss[] = [];
  for (const offer of offers) {
    if (!waiting.some((item) => offer.takes[item.index])) continue;
    if (ledger.poolRoom[offer.poolIndex]! <= 0) shut.push(lostToPoolLimit(offer));
    else if (ledger.room(offer) <= 0) continue;
    else if (waiting.some((item) => ledger.admits(offer, item))) open.push(offer);
    else shut.push(lostToAntiAffinity(offer));
  }
  return { open, shut };
}

export interface Settings {
  /** For packing one flavor at a time. */
  readonly effort: Effort;
  readonly mixEffort: Effort;
  readonly favourCaptives: boolean;
}

/** Orders one flavor at a time, until `equals` can house no more. Each choice comes with the zones' counts before it. */
function takeRounds(
  base: Ledger,
  offers: readonly Offer[],
  equals: readonly Offer[],
  items: readonly Item[],
  settings: Settings,
) {
  const rounds: { choice: Choice; nodesInZone: readonly number[] }[] = [];
  const ledger = base.fork();
  for (let waiting = items; ;) {
    const { open, shut } = stillOpen(ledger, offers, waiting);
    const left = open.filter((offer) => equals.includes(offer));
    if (left.length === 0) return rounds;
    const choice = chooseNodes({ ledger, open, equals: left, waiting, ...settings });
    rounds.push({
      choice: { ...choice, losses: [...shut, ...choice.losses] },
      nodesInZone: [...ledger.nodesInZone],
    });
    for (const node of choice.nodes) ledger.countNode(node, 1);
    waiting = leftOut(waiting, choice.nodes);
  }
}

/** The offers of each priority house what they can, and then a cheaper mix of them is sought. */
export function plan(
  request: ScaleOutRequest,
  offers: readonly Offer[],
  items: readonly Item[],
  settings: Settings,
): { answer: Answer; packing: Packing; favouredCaptives: boolean } {
  const ledger = Ledger.of(request);
  const answer = new Answer();
  let bought: readonly NewNode[] = [];
  let waiting = items;
  let favouredCaptives = false;
  for (;;) {
    const { open, shut } = stillOpen(ledger, offers, waiting);
    answer.passOver(shut);
    if (open.length === 0) return { answer, packing: packingOf(bought), favouredCaptives };

    const { kept: equals, losses } = highestPriority(open, request.fallbackPool);
    const rounds = takeRounds(ledger, offers, equals, waiting, settings);
    const unmixed = rounds.flatMap(({ choice }) => choice.nodes);
    const others = leftOut(waiting, unmixed);
    const mix = chooseMix(ledger, open, equals, unmixed, others, settings.mixEffort);
    const { nodesInZone } = ledger;
    for (const each of mix ? [{ choice: mix, nodesInZone }] : rounds) {
      answer.order(
        { ...each.choice, losses: [...losses, ...each.choice.losses] },
        each.nodesInZone,
      );
    }

    const nodes = mix?.nodes ?? unmixed;
    for (const node of nodes) ledger.countNode(node, 1);
    bought = bought.concat(nodes);
    waiting = leftOut(waiting, nodes);
    favouredCaptives ||= rounds.some(({ choice }) => choice.favouredCaptives);
  }
}
