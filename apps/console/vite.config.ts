import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/page',
  // The server puts its path prefix before the page's links.
  base: './',
  publicDir: false,
  logLevel: 'warn',
  build: {
    outDir: '../../dist/public',
    emptyOutDir: true,
    // The content security policy allows no data: URL for them.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // One bundle, so that every page opens during an outage and after an upgrade.
    chunkSizeWarningLimit: 1500,
    // "use client" means nothing outside server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: 'assets/licenses.md' },
  },
  server: {
    proxy: {
      '^/(graphql|sign-in.json|audit/export)': {
        target: process.env.BERTH_URL ?? 'http://127.0.0.1:4000',
        ws: true,
      },
    },
  },
});
