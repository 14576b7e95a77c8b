// The Explain tab's section on how the classes differ, in the channels' own units.

import { useMemo, useState } from "preact/hooks";
import type { Differences } from "../../wasm/js/api.js";
import { differencesFigures } from "../figures/differences/figures.js";
import { listed, spanRows, spanSentences, spansCaption } from "../figures/differences/spans.js";
import { aboutOf, type Figure, withSource } from "../figures/figure.js";
import { whole } from "../figures/text.js";
import { Button, Card, Scroller } from "../ui/controls.js";
import { FigureCard } from "../ui/drawing.js";
import { SaveFigure } from "../ui/journal.js";
import { Notes } from "../ui/messages.js";
import type { Session, Studied } from "./state/session.js";
import { ResultCards } from "./status.js";
import { StudyForm } from "./study.js";

const question = "What differs, when, and by how much?";
const action = "Find differences";

export function DifferencesSection({ session }: { session: Session }) {
  const { differing } = session;
  return (
    <div class="with-aside">
      <div class="cards">
        <ResultCards result={differing} name="this table of differences">
          {differing.latest ? (
            <DifferencesCards {...differing.latest} />
          ) : (
            <Card title={question} class="wide">
              <p class="muted">
                Press “{action}”. Every channel is compared at every moment of the movement, in its own unit, with a
                test that can go into a paper.
              </p>
            </Card>
          )}
        </ResultCards>
      </div>
      <div class="aside">
        <StudyForm
          session={session}
          step="differences"
          result={differing}
          title="Which classes to compare"
          action={action}
          first={["between", "reference"]}
        />
      </div>
    </div>
  );
}

function DifferencesCards({ loaded, report }: Studied<Differences>) {
  const about = aboutOf(loaded.name);
  const { recorded, aligned } = useMemo(() => differencesFigures(report), [report]);
  const card = (figure: Figure) =>
    figure.name === "spans" ? (
      <SpansCard key={figure.name} {...{ report, figure, about }} />
    ) : (
      <FigureCard key={figure.name} figure={figure} about={about} />
    );
  return (
    <>
      <Card title={question} class="wide">
        <p class="finding">{report.summary}</p>
        <Sentences sentences={spanSentences(report)} />
        <p class="caption">{report.test}</p>
      </Card>
      <Notes notes={report.notes} />
      {recorded.map(card)}
      {report.timing && (
        <Card title="Timing or shape?" class="wide">
          <Sentences sentences={report.timing.findings} />
        </Card>
      )}
      {aligned.map(card)}
    </>
  );
}

function Sentences({ sentences }: { sentences: string[] }) {
  return sentences.length === 0 ? null : (
    <ul class="sentences">
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

const firstRows = 12;

/** The spans as a table whose text can be selected. Saving it saves the figure of the same. */
function SpansCard({ report, figure, about }: { report: Differences; figure: Figure; about: string }) {
  const [most, setMost] = useState(firstRows);
  const spans = listed(report);
  if (spans.length === 0) return null;
  const [titles = [], ...rows] = spanRows(report, spans.slice(0, most));
  const hidden = spans.length - rows.length;
  const actions = <SaveFigure name={figure.name} figure={() => withSource(figure, about)} />;
  return (
    <Card title={figure.title} actions={actions} class="wide">
      <Scroller label={figure.title}>
        <table class="spans">
          <thead>
            <tr>
              {titles.map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells) => (
              <tr key={cells.join()}>
                {cells.map((cell, column) => (
                  <td key={titles[column]}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {hidden > 0 && (
        <Button kind="quiet" onClick={() => setMost(most + 100)}>
          Show more ({whole(hidden)} left)
        </Button>
      )}
      <p class="caption">{spansCaption(report)}</p>
    </Card>
  );
}
