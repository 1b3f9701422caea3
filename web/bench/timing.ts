// Times two things in rounds, and prints a row of their medians against a target.

const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

export function printRow(name: string, ...cells: string[]): void {
  console.log(name.padEnd(34) + cells.map((cell) => cell.padStart(12)).join(""));
}

/** `round` gives the milliseconds of each. The ratio is the median of each round's. */
export async function compareTimes(
  name: string,
  greatestRatio: number,
  round: (index: number) => Promise<[number, number]>,
): Promise<void> {
  const all = [];
  for (let index = 0; index < WARM_UP_ROUNDS + ROUNDS; index++) all.push(await round(index));
  const rounds = all.slice(WARM_UP_ROUNDS);
  const times = [0, 1].map((side) => median(rounds.map((each) => each[side])).toFixed(1));
  const ratio = median(rounds.map(([first, second]) => first / second));
  const verdict = ratio <= greatestRatio ? "met" : "SHORT";
  printRow(name, ...times, ratio.toFixed(3), `${greatestRatio} ${verdict}`);
}
