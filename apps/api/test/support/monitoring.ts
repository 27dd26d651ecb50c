import { ADMIN_TOKEN } from './client.js';

const PINO_WARN = 40;

export async function scrapeText(api) {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  return (await fetch(`${api.url}/metrics`, { headers })).text();
}

/** Each series' value, by its name and labels as they are written. */
export async function metricsOf(api) {
  const lines = (await scrapeText(api)).split('\n').filter((line) => line.startsWith('berth_'));
  return Object.fromEntries(
    lines.map((line) => [line.replace(/ \S+$/, ''), Number(line.split(' ').at(-1))]),
  );
}

/** The warnings with this message that a world's servers have logged. */
export const warningsOf = (world, message) =>
  world.logLines
    .map((line) => JSON.parse(line))
    .filter(({ level, msg }) => level === PINO_WARN && msg === message);
