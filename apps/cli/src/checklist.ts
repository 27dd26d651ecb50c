// The layout of `berth check` and `berth plugin test`.

const MARGIN = ' '.repeat('  warning  '.length);

export function labelled(label: string, text: string): string {
  return `  ${label}`.padEnd(MARGIN.length) + text.replaceAll('\n', `\n${MARGIN}`);
}

/** Each run of items with one subject gets it as a heading. */
export function underSubjects<Item extends { readonly subject: string }>(
  items: readonly Item[],
  format: (item: Item) => string,
): string {
  return items
    .flatMap((item, at) => [
      ...(item.subject === items[at - 1]?.subject ? [] : [item.subject]),
      format(item),
    ])
    .join('\n');
}
