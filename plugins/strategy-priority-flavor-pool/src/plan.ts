import type { ScaleOutRequest } from '@berth/sdk';
import { Answer } from './answer.js';
import type { Effort } from './effort.js';
import { Ledger } from './ledger.js';
import { leftOut, workloadsOf, type Item, type Offer } from './model.js';
import { chooseNodes } from './round.js';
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

/** Each round orders the best flavor for the workloads that are still waiting. */
export function plan(
  request: ScaleOutRequest,
  offers: readonly Offer[],
  items: readonly Item[],
  settings: { effort: Effort; favourCaptives: boolean },
): { answer: Answer; unhoused: number; favouredCaptives: boolean } {
  const { fallbackPool } = request;
  const ledger = Ledger.of(request);
  const answer = new Answer();
  let waiting = items;
  let favouredCaptives = false;
  for (;;) {
    const { open, shut } = stillOpen(ledger, offers, waiting);
    answer.passOver(shut);
    if (open.length === 0) return { answer, unhoused: workloadsOf(waiting), favouredCaptives };

    const choice = chooseNodes({ ledger, open, waiting, fallbackPool, ...settings });
    answer.order(choice, ledger.nodesInZone);
    for (const node of choice.nodes) ledger.countNode(node, 1);
    waiting = leftOut(waiting, choice.nodes);
    favouredCaptives ||= choice.favouredCaptives;
  }
}
