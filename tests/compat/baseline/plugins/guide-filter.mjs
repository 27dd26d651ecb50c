export default { name: 'guide', version: '1.0.0', sdk: '^0.1.0', filters: [{ name: 'guide',
filter({ snapshot }, workload) {
  const needsLicence = workload.labels.os === 'windows';
  return {
    allowed: snapshot.nodes.map(({ labels }) => !needsLicence || labels.licence === 'windows'),
    reason: 'it has no Windows licence',
  };
}
}] };
