export default { name: 'guide', version: '1.0.0', sdk: '^0.1.0', strategies: [{ name: 'guide',
migrate({ nodes, whatIf }, { movables, loads, required }) {
  if (!required) return { moves: [] };
  const [workload] = movables.workload;
  const free = (n) => nodes.memoryMiB[n] - loads.memoryMiB[n];
  const [node] = Array.from(whatIf.targets(workload)).sort((a, b) => free(b) - free(a));
  return { moves: [{ workload, node }] };
}
}] };
