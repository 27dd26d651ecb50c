export default { name: 'guide', version: '1.0.0', sdk: '^0.1.0', strategies: [{ name: 'guide',
scaleIn({ nodes }, { candidates }) {
  const smallestFirst = Array.from(candidates).sort((a, b) => nodes.cpuCores[a] - nodes.cpuCores[b]);
  return { nodes: smallestFirst.map((node) => ({ node, reason: `has ${nodes.cpuCores[node]} cores` })) };
}
}] };
