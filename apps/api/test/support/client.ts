export const ADMIN_TOKEN = 'admin-token-for-tests';

const TERMS = 'terms { name weight value points }';
export const RESERVATION = 'id status expiresAt nodeId workload workloadId overbooked reason';
export const ACTION = `... on Action { id decisionId status rationale failure waitingFor history { status actor reason }
  ... on NodeRemoval { nodeId labels homes { workloadId nodeId } stage followingUp followUp }
  ... on NodeOrder { poolId flavorId zone count cost packing nodeIds leftover followingUp followUp fallbackId }
  ... on Migration { step workloadId fromNodeId toNodeId gain memoryMiB diskGiB } }`;
const IMBALANCE = '{ blended cpu memory perResource cpuWeight memoryWeight }';
export const DECISION = `... on Decision {
  id kind clusterId createdAt actor tenant request strategy strategyVersion options policy failedStrategy { name failure }
  snapshotHash observedAt outcome summary parentId
  rejections { workload code count message exampleIds }
  ... on MigrationDecision {
    objective before ${IMBALANCE} after ${IMBALANCE} migrations { ${ACTION} }
    nodes { nodeId cpuBefore cpuAfter memoryBefore memoryAfter }
    stranded { workloadId nodeId code reason }
  }
  ... on ScaleInDecision { requireFit removals { ${ACTION} } unchecked { constraint count exampleIds } }
  ... on ScaleOutDecision {
    orders { ${ACTION} } cost flavors { poolId flavorId zone code reason } unchecked { constraint count exampleIds }
    setAside { workload nodeId orderId } unhoused { workload code reason }
  }
  ... on PlaceDecision {
    nearestMiss { workload nodeId message }
    placements {
      workload nodeId score ${TERMS} templateId templateNodeId candidateCount compromises
      disks { sizeGiB storageId }
      candidates { nodeId score ${TERMS} }
      reservation { ${RESERVATION} }
    }
  }
}`;
const FIGURES =
  '{ placed refused failed meanImbalance peakImbalance finalImbalance peakCpu peakMemory peakNodesUsed finalNodesUsed }';
const BACKTEST = `id status done total failure options differing actual ${FIGURES} other ${FIGURES} series { at other { nodesUsed } }`;
const SCHEDULE = '{ mode lastRoundAt lastRound recommendationId }';
const CLUSTER = `
  id connector labels observedAt error warnings
  nodes { id status statusReason labels cpuCores memoryMiB usedMemoryMiB reservedCpuCores reservedMemoryMiB }
  storages { id nodeIds shared accepts totalGiB usedGiB reservedGiB }
  templates { id name nodeIds }
  imbalance ${IMBALANCE} cooldowns { nodeId workloadId poolId flavorId zone reason until }
  pools { id size readyNodes flavors { id zone size unavailable } } pending { name }
  scaleInSchedule ${SCHEDULE} scaleOutSchedule ${SCHEDULE}
  paused pauseReason rebalanceSchedule ${SCHEDULE}`;

/** Talks to a server over HTTP. A call gives its field's value, or throws the first error. */
export function clientFor(url, token = ADMIN_TOKEN) {
  const post = (body) =>
    fetch(`${url}/graphql`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body,
    });
  const send = async (query, variables = {}) => {
    const { data, errors } = JSON.parse(
      await (await post(JSON.stringify({ query, variables }))).text(),
    );
    if (errors) throw Object.assign(new Error(errors[0].message), errors[0].extensions);
    return data[Object.keys(data)[0]];
  };
  return {
    post,
    send,
    put: (clusterId, inventory) =>
      send(
        `mutation ($clusterId: ID!, $inventory: JSON!) { putInventory(clusterId: $clusterId, inventory: $inventory) { ${CLUSTER} } }`,
        { clusterId, inventory },
      ),
    cluster: (id) => send(`query ($id: ID!) { cluster(id: $id) { ${CLUSTER} } }`, { id }),
    place: (clusterId, workloads, more = {}) =>
      send(`mutation ($input: PlaceInput!) { place(input: $input) { ${DECISION} } }`, {
        input: { clusterId, workloads, ...more },
      }),
    preview: (clusterId, workloads, more = {}) =>
      send(`query ($input: PlaceInput!) { preview(input: $input) { ${DECISION} } }`, {
        input: { clusterId, workloads, ...more },
      }),
    capacity: (clusterId, workload) =>
      send(
        'query ($input: CapacityInput!) { capacity(input: $input) { count limitedBy summary nodes { nodeId count limitedBy } } }',
        { input: { clusterId, workload } },
      ),
    decision: (id) => send(`query ($id: ID!) { decision(id: $id) { ${DECISION} } }`, { id }),
    decisions: (filter = {}, page = {}) =>
      send(
        `query ($filter: DecisionFilter, $first: Int, $after: String) {
          decisions(filter: $filter, first: $first, after: $after) { nodes { ${DECISION} } pageInfo { hasNextPage endCursor } } }`,
        { filter, ...page },
      ),
    replay: (id, more = {}) =>
      send(
        `query ($id: ID!, $strategy: StrategyInput) { replay(decisionId: $id, strategy: $strategy) { status changes identical decision { ${DECISION} } } }`,
        { id, ...more },
      ),
    reservation: (id) =>
      send(`query ($id: ID!) { reservation(id: $id) { ${RESERVATION} } }`, { id }),
    confirm: (id, workloadId) =>
      send(
        `mutation ($id: ID!, $workloadId: ID!) { confirmReservation(id: $id, workloadId: $workloadId) { ${RESERVATION} } }`,
        { id, workloadId },
      ),
    extend: (id, ttlSeconds) =>
      send(
        `mutation ($id: ID!, $ttlSeconds: Int!) { extendReservation(id: $id, ttlSeconds: $ttlSeconds) { ${RESERVATION} } }`,
        { id, ttlSeconds },
      ),
    release: (id, more = {}) =>
      send(
        `mutation ($id: ID!, $reason: String, $nodeFault: Boolean) { releaseReservation(id: $id, reason: $reason, nodeFault: $nodeFault) { ${RESERVATION} } }`,
        { id, ...more },
      ),
    cordon: (clusterId, nodeId, more = {}) =>
      send(
        `mutation ($clusterId: ID!, $nodeId: ID!, $reason: String) { cordonNode(clusterId: $clusterId, nodeId: $nodeId, reason: $reason) { ${CLUSTER} } }`,
        { clusterId, nodeId, ...more },
      ),
    uncordon: (clusterId, nodeId) =>
      send(
        `mutation ($clusterId: ID!, $nodeId: ID!) { uncordonNode(clusterId: $clusterId, nodeId: $nodeId) { ${CLUSTER} } }`,
        { clusterId, nodeId },
      ),
    rebalance: (clusterId, more = {}) =>
      send(`mutation ($input: RebalanceInput!) { rebalance(input: $input) { ${DECISION} } }`, {
        input: { clusterId, ...more },
      }),
    evacuate: (clusterId, nodeIds, more = {}) =>
      send(`mutation ($input: EvacuateInput!) { evacuate(input: $input) { ${DECISION} } }`, {
        input: { clusterId, nodeIds, ...more },
      }),
    scaleIn: (clusterId, more = {}) =>
      send(`mutation ($input: ScaleInInput!) { scaleIn(input: $input) { ${DECISION} } }`, {
        input: { clusterId, count: 1, ...more },
      }),
    scaleOut: (clusterId, more = {}) =>
      send(`mutation ($input: ScaleOutInput!) { scaleOut(input: $input) { ${DECISION} } }`, {
        input: { clusterId, ...more },
      }),
    clearCooldowns: (clusterId, more = {}) =>
      send(
        `mutation ($clusterId: ID!, $workloadId: ID, $poolId: ID, $flavorId: ID, $zone: String) {
          clearCooldowns(clusterId: $clusterId, workloadId: $workloadId, poolId: $poolId, flavorId: $flavorId, zone: $zone) { ${CLUSTER} } }`,
        { clusterId, ...more },
      ),
    execute: (id) =>
      send(`mutation ($id: ID!) { execute(decisionId: $id) { ${DECISION} } }`, { id }),
    cancel: (id) => send(`mutation ($id: ID!) { cancel(decisionId: $id) { ${DECISION} } }`, { id }),
    report: (id, result, more = {}) =>
      send(
        `mutation ($id: ID!, $result: ActionResult!, $reason: String, $delivered: Int) { reportAction(id: $id, result: $result, reason: $reason, delivered: $delivered) { ${ACTION} } }`,
        { id, result, ...more },
      ),
    actions: (clusterId, more = {}) =>
      send(
        `query ($clusterId: ID!, $status: ActionStatus) { actions(clusterId: $clusterId, status: $status) { ${ACTION} } }`,
        { clusterId, ...more },
      ),
    events: (filter = {}, page = {}) =>
      send(
        `query ($filter: EventFilter, $first: Int, $after: String, $oldestFirst: Boolean) {
          events(filter: $filter, first: $first, after: $after, oldestFirst: $oldestFirst) {
            nodes { id clusterId sequence at type actor summary decisionId data hash } pageInfo { hasNextPage endCursor } } }`,
        { filter, oldestFirst: true, ...page },
      ),
    counts: (more = {}) =>
      send(
        `query ($filter: DecisionFilter, $by: [Dimension!], $per: Period, $timeZone: String) {
          decisionCounts(filter: $filter, by: $by, per: $per, timeZone: $timeZone) { from clusterId kind strategy outcome actor tenant nodeId count } }`,
        more,
      ),
    whyNot: (id, nodeId, more = {}) =>
      send(
        `query ($id: ID!, $nodeId: ID!, $workload: String) { whyNot(decisionId: $id, nodeId: $nodeId, workload: $workload) {
          status changes summary verdicts { workload code message chosenNodeId rules { code message } rank score chosenScore gap terms { name points chosenPoints } } } }`,
        { id, nodeId, ...more },
      ),
    heads: () => send('{ logHeads { clusterId sequence hash } }'),
    verify: (more = {}) =>
      send(
        `query ($clusterId: ID, $heads: [LogHeadInput!]) { verifyHistory(clusterId: $clusterId, heads: $heads) {
          intact logs { clusterId entries snapshots prunedThrough keptHeadsMatched problems { code sequence message } } } }`,
        more,
      ),
    startBacktest: (clusterId, strategy, more = {}) =>
      send(`mutation ($input: BacktestInput!) { startBacktest(input: $input) { ${BACKTEST} } }`, {
        input: { clusterId, strategy, ...more },
      }),
    backtest: (id) => send(`query ($id: ID!) { backtest(id: $id) { ${BACKTEST} } }`, { id }),
    cancelBacktest: (id) =>
      send(`mutation ($id: ID!) { cancelBacktest(id: $id) { ${BACKTEST} } }`, { id }),
    export: (query = {}) =>
      fetch(`${url}/audit/export?${new URLSearchParams(query).toString()}`, {
        headers: token ? { authorization: `Bearer ${token}` } : {},
      }),
    pause: () => send('mutation { pauseAutomation(reason: "storm") { id paused pauseReason } }'),
    resume: () => send('mutation { resumeAutomation { id paused } }'),
    createToken: (input) =>
      send(
        'mutation ($input: TokenInput!) { createToken(input: $input) { secret token { id name role clusterIds createdBy revokedAt } } }',
        {
          input,
        },
      ),
    revokeToken: (id) =>
      send('mutation ($id: ID!) { revokeToken(id: $id) { id revokedAt } }', { id }),
  };
}

/** The error that a call ends in. */
export function refusal(call) {
  return call.then(
    (result) => Promise.reject(new Error(`Expected an error, got ${JSON.stringify(result)}`)),
    ({ code, field, retryable, message }) => ({ code, field, retryable, message }),
  );
}

export const reservationOf = (decision) => decision.placements[0].reservation;
export const nodeOf = (decision) => decision.placements[0].nodeId;

export const statusesOf = (decision) =>
  (decision.migrations ?? decision.removals ?? decision.orders).map(({ status }) => status);
