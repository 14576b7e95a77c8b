// Numbers in words. The command line shares these, so they import nothing.

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function whole(n: number): string {
  // toLocaleString would load ICU, which takes longer than a small fit.
  return String(n).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(n: number, thing: string, things = `${thing}s`): string {
  return `${whole(n)} ${n === 1 ? thing : things}`;
}
