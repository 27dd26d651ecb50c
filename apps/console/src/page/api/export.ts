import { fetchSignedIn, pathTo } from '@berth/browser-session';

async function refusalOf(response: Response): Promise<Error> {
  const reply = (await response.json().catch(() => ({}))) as { errors?: { message?: string }[] };
  return new Error(
    reply.errors?.[0]?.message ?? `The server answered with the status ${response.status}.`,
  );
}

/**
 * A link cannot carry the token, so the page fetches the export. It streams into a blob, which the browser
 * keeps outside the page's memory. One that breaks off gives no file, since a part would pass for the whole.
 */
export async function fetchExport(
  query: Record<string, string | undefined>,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<Blob> {
  const given = Object.entries(query).filter((entry): entry is [string, string] =>
    Boolean(entry[1]),
  );
  const response = await fetchSignedIn(
    `${pathTo('audit/export')}?${new URLSearchParams(given).toString()}`,
    {
      signal,
      cache: 'no-store',
    },
  );
  if (!response.ok || !response.body) throw await refusalOf(response);
  let count = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onBytes((count += chunk.byteLength));
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob().catch((cause: unknown) => {
    throw new Error(
      'The export broke off, so nothing was saved. Try again, or export a shorter period.',
      { cause },
    );
  });
}
