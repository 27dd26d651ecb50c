// Slack shows `blocks`, whose plain text has no markup. Mattermost shows `text`, and always reads it
// as Markdown, so each of its lines is a code span.
import type { OutboxMessage } from '../../store/entities/outbox-message.entity.js';

/** Slack refuses a text of more than 3,000 characters, and a message has at most three lines. */
const MAX_LINE_LENGTH = 950;
const ZERO_WIDTH_SPACE = '\u200B';

/** Both chats read `<!channel>` and `<url|label>` even in code, and some link a mention or a URL there too. */
function escape(line: string): string {
  return line
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('`', "'")
    .replace(/@|:(?=\/\/)/g, `$&${ZERO_WIDTH_SPACE}`);
}

/** It cuts neither an entity nor a character in half. */
function shorten(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  return `${line.slice(0, MAX_LINE_LENGTH).replace(/(&\w*|\p{Cs})$/u, '')}…`;
}

export function slackBody({
  clusterId,
  at,
  summary,
}: Pick<OutboxMessage, 'clusterId' | 'at' | 'summary'>) {
  // A message may be late, so it says when it happened.
  const heading = `${clusterId}, ${at.toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  const lines = [heading, ...summary.split('\n')]
    .map((line) => shorten(escape(line.trim())))
    .filter((line) => line !== '');
  return {
    text: lines.map((line) => `\`${line}\``).join('\n'),
    blocks: [
      { type: 'section', text: { type: 'plain_text', text: lines.join('\n'), emoji: false } },
    ],
    unfurl_links: false,
    unfurl_media: false,
  };
}
