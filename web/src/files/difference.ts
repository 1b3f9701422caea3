// Says how a recipe's text differs from others like it, in a few words.

const LONGEST_QUOTE = 70;

/** A recipe may be all on one line, so lines are cut at their commas too. */
function piecesOf(text: string): { line: number; piece: string }[] {
  return text
    .split("\n")
    .flatMap((whole, index) =>
      whole.split(",").map((piece) => ({ line: index + 1, piece: piece.trim() })),
    )
    .filter(({ piece }) => /\w/.test(piece));
}

/** Quotes the piece of `text` that the fewest of `others` have. Empty if none of them differs. */
export function differenceOf(text: string, others: string[]): string {
  const sets = others
    .filter((other) => other !== text)
    .map((other) => new Set(piecesOf(other).map(({ piece }) => piece)));
  if (sets.length === 0) return "";
  let rarest = { sharers: sets.length, quote: `${text.length} characters` };
  for (const { line, piece } of piecesOf(text)) {
    const sharers = sets.filter((set) => set.has(piece)).length;
    if (sharers < rarest.sharers)
      rarest = { sharers, quote: `line ${line}: ${piece.slice(0, LONGEST_QUOTE)}` };
  }
  return rarest.quote;
}
