export default { name: 'guide', version: '1.0.0', sdk: '^0.1.0', strategies: [{ name: 'guide',
scaleOut(view, { offers }) {
  const usable = offers.filter(({ takes }) => takes[0]);
  const [largest] = usable.sort((a, b) => b.capacity[1] - a.capacity[1]);
  return { orders: [{ offer: offers.indexOf(largest), packing: [[0]], rationale: 'it has the most memory' }] };
}
}] };
