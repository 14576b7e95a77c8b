import { useMemo } from "preact/hooks";
import type { Explanation } from "../../../wasm/js/api.js";
import { explanationFigures } from "../../figures/explanation.js";
import { aboutOf } from "../../figures/figure.js";
import { findingsOf, methodTitle } from "../../figures/findings.js";
import { findingListings } from "../../figures/listing.js";
import { modelFigures } from "../../figures/model.js";
import { Card } from "../../ui/controls.js";
import { FigureCard } from "../../ui/drawing.js";
import { Notes } from "../../ui/messages.js";
import { DifferencesSection } from "../differences.js";
import { Listings } from "../listings.js";
import type { Fitted, Session, Studied } from "../state/session.js";
import { ResultCards } from "../status.js";
import { StudyForm } from "../study.js";

const question = "Which sensors matter, and in which phase?";

export function Explain({ session, fitted }: { session: Session; fitted: Fitted }) {
  const { explaining, fitting } = session;
  return (
    <div class="page sections">
      <DifferencesSection session={session} />
      <div class="with-aside">
        <div class="cards">
          <ResultCards result={explaining} name="this explanation">
            {explaining.latest ? (
              <ExplanationCards {...explaining.latest} />
            ) : (
              <Card title={question} class="wide">
                <p class="muted">
                  Press “Find sensors and phases”. A model is fitted again with each sensor alone and without it, since
                  a sensor's weight says little about whether it is needed.
                </p>
              </Card>
            )}
          </ResultCards>
          <ResultCards result={fitting} name="the model" onUpdate={() => session.fit()}>
            <ModelCards session={session} fitted={fitted} />
          </ResultCards>
        </div>
        <div class="aside">
          <StudyForm
            session={session}
            step="explain"
            result={explaining}
            title="What to explain"
            action="Find sensors and phases"
          />
        </div>
      </div>
    </div>
  );
}

function ExplanationCards({ loaded, report }: Studied<Explanation>) {
  const figures = useMemo(() => explanationFigures(report), [report]);
  return (
    <>
      <Card title={question} class="wide">
        {findingsOf(report).map((finding) => (
          <p key={finding} class="finding">
            {finding}
          </p>
        ))}
      </Card>
      <Notes notes={report.notes} />
      {figures.map((figure) => (
        <FigureCard key={figure.name} figure={figure} about={aboutOf(loaded.name)} />
      ))}
    </>
  );
}

function ModelCards({
  session: { exploration, fitting },
  fitted: { loaded, model },
}: {
  session: Session;
  fitted: Fitted;
}) {
  // The picture is fitted apart from the model, so one of them may be the newer.
  const view = exploration.projecting.outdated === fitting.outdated ? exploration.views?.main : undefined;
  const figures = useMemo(() => modelFigures(model, view), [model, view]);
  return (
    <>
      <Listings listings={findingListings(model.findings)} />
      {figures.map((figure) => (
        <FigureCard key={figure.name} figure={figure} about={aboutOf(loaded.name, methodTitle(model.options))} />
      ))}
    </>
  );
}
