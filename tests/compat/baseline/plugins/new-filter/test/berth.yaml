plugins: [../index.js]
defaultPolicy:
  filters: [{ name: 'new-filter', options: { largeGiB: 16 } }]
