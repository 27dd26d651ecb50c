import type { Filtering } from '../fit/filters.js';
import { screen, screenAmong } from '../fit/screen.js';
import { statusChecks } from '../fit/status.js';
import type { Plugins } from '../runner.js';
import type { ScaleInAnswer } from '../scale-in/answer.js';
import { candidateChecks, selectionChecks } from '../scale-in/candidates.js';
import { Emptying } from '../scale-in/emptying.js';
import { Minimums } from '../scale-in/minimums.js';
import { rank } from '../scale-in/ranking.js';
import type { ScaleInQuestion } from '../scale-in/request.js';
import { Fleet } from '../scale-out/fleet.js';
import type { ScaleOutQuestion } from '../scale-out/request.js';
import { setAside, workloadsAsked } from '../scale-out/set-aside.js';
import type { Scene } from '../scene.js';
import { ruledOut, verdictOf, type NodeVerdict } from './verdict.js';

/** Why a scale-in kept a node. */
export async function whyNotRemove(
  scene: Scene,
  plugins: Plugins,
  question: ScaleInQuestion,
  answer: ScaleInAnswer,
  node: number,
): Promise<NodeVerdict> {
  const { index } = scene.state;
  const nodeId = index.nodeId(node);
  const subject = { workload: null, chosenNodeId: null };
  const removal = answer.removals.find((entry) => entry.nodeId === nodeId);
  if (removal) return verdictOf({ ...subject, chosenNodeId: nodeId }, 'CHOSEN', removal.rationale);

  const selection = selectionChecks(
    scene,
    question.nodeSelector ?? scene.policy.scaleIn.nodeSelector,
    question.poolId,
  );
  const selected = screen(index.nodeCount, selection).kept;
  const minimums = new Minimums(scene);
  const checks = [...candidateChecks(scene, selected), minimums.check()];
  const broken = ruledOut(subject, nodeId, node, [...selection, ...checks]);
  if (broken) return broken;

  const ranked = await rank(
    scene,
    plugins,
    screenAmong(selected.slice(), checks).kept,
    question.count,
  );
  const place = ranked.order.indexOf(node);
  if (place < 0)
    return verdictOf(subject, 'KEPT_BY_STRATEGY', `${nodeId} ${ranked.reasonOf(node)}.`);

  const chosen = answer.removals.map((entry) => index.nodePosition(entry.nodeId)!);
  const ahead = new Set(ranked.order.slice(0, place));
  if (chosen.length === question.count && chosen.every((other) => ahead.has(other))) {
    const [last, chosenNodeId] = [chosen.at(-1)!, answer.removals.at(-1)!.nodeId];
    const message = `${nodeId} ${ranked.reasonOf(node)}, which ranks it ${place + 1}. The count was reached with ${chosenNodeId}, which ${ranked.reasonOf(last)}.`;
    return { ...verdictOf({ ...subject, chosenNodeId }, 'LOWER_RANK', message), rank: place + 1 };
  }

  const gone = chosen.filter((other) => ahead.has(other));
  for (const other of gone) minimums.remove(other);
  const needed = ruledOut(subject, nodeId, node, [minimums.check()]);
  if (needed) return { ...needed, rank: place + 1 };

  const emptying = new Emptying(scene, plugins, ranked.order);
  for (const other of gone) await emptying.remove(other);
  const stuck = await emptying.remove(node);
  const problem = stuck
    ? emptying.explain(node, stuck)
    : 'has work for which the search found no home within its steps';
  return { ...verdictOf(subject, 'WORK_DOES_NOT_FIT', `${nodeId} ${problem}.`), rank: place + 1 };
}

/** Why an existing node did not take a scale-out's workloads, once all who were set aside have their room. */
export async function whyNotHouse(
  scene: Scene,
  filtering: Filtering,
  question: ScaleOutQuestion,
  node: number,
  workload?: string,
): Promise<NodeVerdict[]> {
  const { state } = scene;
  const nodeId = state.index.nodeId(node);
  const workloads = question.manual ? [] : workloadsAsked(scene, question);
  const {
    setAside: aside,
    settled,
    parties,
    homes,
  } = await setAside(scene, filtering, new Fleet(state), workloads);
  const bin = homes.bins.find((candidate) => candidate.node === node);
  const homeOf = new Map(aside.map((entry) => [entry.workload, entry]));

  return [...parties.flat(), ...settled]
    .filter(({ id }) => id === (workload ?? id))
    .map((guest) => {
      const home = homeOf.get(guest.id);
      const subject = { workload: guest.id, chosenNodeId: home?.nodeId ?? null };
      if (home?.nodeId === nodeId)
        return verdictOf(subject, 'CHOSEN', `${nodeId} has room for ${guest.id}.`);
      if (!bin)
        return (
          ruledOut(subject, nodeId, node, statusChecks(state)) ??
          verdictOf(subject, 'NODE_JOINING', `${nodeId} is not usable yet.`)
        );
      const obstacle = homes.obstacle(guest, bin);
      if (obstacle) {
        const reason = { code: obstacle.code, message: `${nodeId} ${obstacle.problem}.` };
        return { ...subject, ...reason, rules: [reason] };
      }
      return home
        ? verdictOf(
            subject,
            'NOT_CHOSEN',
            `${guest.id} fits ${nodeId}, and room was found first on ${home.nodeId ?? 'a node that is on order'}.`,
          )
        : verdictOf(
            subject,
            'AFFINITY_TOGETHER',
            `${nodeId} has room for ${guest.id}, but not for its partners too.`,
          );
    });
}
