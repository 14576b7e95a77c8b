import { max, sum } from "d3";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { shortener, shortNames } from "../figures/names.js";
import type { Look } from "../figures/theme.js";
import { useSize } from "../ui/hooks.js";
import { Marker } from "../ui/icons.js";
import type { Display } from "../viewer/display.js";

export interface Row {
  id: string;
  /** The class whose marker it gets. */
  label: string;
  /** What is said of it. A class's name may be shortened, and the words before it never are. */
  remarks: { kind: "muted" | "wrong" | "strong"; words?: string; label: string }[];
  /** A word or a number at the end of the row. */
  tag: string;
}

interface SequenceListProps {
  label: string;
  rows: readonly Row[];
  /** The index that the first row has in the view. */
  first?: number;
  /** The sequences to list, by their index in the view. */
  indexes: number[];
  display: Display;
  look(label: string): Look;
}

/** Rows take two lines if any would not fit on one. Names that are still too long are shortened, and stay distinct. */
function layOutRows(rows: readonly Row[], width: number) {
  const letters = Math.max(16, Math.floor((width - 50) / 6.7));
  const wordsIn = ({ remarks }: Row) => sum(remarks, ({ words = "" }) => words.length + 1);
  const lengthOf = (row: Row) =>
    row.id.length + row.tag.length + wordsIn(row) + sum(row.remarks, ({ label }) => label.length);
  const twoLines = rows.some(
    (row) => lengthOf(row) + 2 > letters && row.remarks.some(({ words, label }) => words || label),
  );
  const ids = shortNames(
    rows.map(({ id }) => id),
    letters - (max(rows, ({ tag }) => tag.length) ?? 0),
  );
  const labels = [...new Set(rows.flatMap(({ remarks }) => remarks.map(({ label }) => label)))];
  const shortLabel = (row: Row, label: string) => {
    const named = row.remarks.filter((remark) => remark.label);
    const room = letters - wordsIn(row);
    if (sum(named, (remark) => remark.label.length) <= room) return label;
    return shortener(labels, Math.floor(room / named.length))(label);
  };
  return { rowHeight: twoLines ? 42 : 28, twoLines, ids, shortLabel };
}

/** A list that is linked to the plot both ways. Only the rows in sight exist, so it can be any length. */
export function SequenceList({ label, rows, first = 0, indexes, display, look }: SequenceListProps) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const { rowHeight, twoLines, ids, shortLabel } = useMemo(
    () => layOutRows(width > 0 ? rows : [], width),
    [rows, width],
  );
  const [top, setTop] = useState(0);
  const [selected, hovered] = [display.selected.value, display.hovered.value];
  const current = indexes.findIndex((index) => selected.has(index));
  useLayoutEffect(() => {
    const list = box.current as HTMLElement;
    const above = current * rowHeight;
    if (current >= 0) list.scrollTop = Math.max(above + rowHeight - list.clientHeight, Math.min(list.scrollTop, above));
  }, [current, rowHeight]);

  const choose = (at: number) => {
    const index = indexes[Math.max(0, Math.min(at, indexes.length - 1))];
    if (index !== undefined) display.selected.value = new Set([index]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.floor(height / rowHeight);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (event.key === "Escape") display.selected.value = new Set();
    if (!(event.key in steps)) return;
    event.preventDefault();
    choose(current + steps[event.key as keyof typeof steps]);
  };
  const content = (at: number) => {
    const row = rows[at] as Row;
    return (
      <>
        <Marker look={look(row.label)} />
        <span class="name" title={row.id}>
          {ids[at]}
        </span>
        <span class="remarks">
          {row.remarks.map(({ kind, words, label }) => (
            <span key={kind + words} class={kind} title={label}>
              {words}
              {label && shortLabel(row, label)}
            </span>
          ))}
        </span>
        <span class="tag">{row.tag}</span>
      </>
    );
  };
  const from = Math.floor(top / rowHeight);
  // Until the list is measured, no name has been shortened to fit.
  const inSight = width > 0 ? indexes.slice(from, from + Math.ceil(height / rowHeight) + 1) : [];
  const active = current >= from && current < from + inSight.length ? `${id}-${current}` : undefined;
  return (
    <div
      ref={box}
      class={twoLines ? "list two-lines" : "list"}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable
      data-takes-focus={current >= 0 || undefined}
      aria-activedescendant={active}
      style={{ "--length": `${indexes.length * rowHeight}px`, "--row": `${rowHeight}px` }}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onPointerLeave={() => (display.hovered.value = undefined)}
      onKeyDown={onKeyDown}
    >
      {inSight.map((index, i) => (
        <div
          key={index}
          id={`${id}-${from + i}`}
          role="option"
          tabIndex={-1}
          aria-selected={selected.has(index)}
          aria-posinset={from + i + 1}
          aria-setsize={indexes.length}
          class={index === hovered ? "hovered" : ""}
          style={{ top: `${(from + i) * rowHeight}px` }}
          onPointerEnter={() => (display.hovered.value = index)}
          onPointerUp={() => choose(from + i)}
        >
          {content(index - first)}
        </div>
      ))}
    </div>
  );
}
