plugins: [../index.js]
defaultPolicy:
  place: { strategy: 'new-strategy', options: { prefer: fullest } }
