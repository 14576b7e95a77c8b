import { useMemo } from "preact/hooks";
import type { Comparison, Evaluation } from "../../../wasm/js/api.js";
import { comparisonFigure } from "../../figures/comparison.js";
import { evaluationFigures } from "../../figures/evaluation.js";
import { aboutOf } from "../../figures/figure.js";
import { answerOf, evidenceOf, methodTitle, rankingOf } from "../../figures/findings.js";
import { tuningListings } from "../../figures/listing.js";
import { percent } from "../../figures/text.js";
import { Card, Facts } from "../../ui/controls.js";
import { FigureCard } from "../../ui/drawing.js";
import { Notes } from "../../ui/messages.js";
import { Listings } from "../listings.js";
import type { Fitted, Session, Studied } from "../state/session.js";
import { ResultCards } from "../status.js";
import { StudyForm } from "../study.js";

const question = "Can the classes be told apart?";

export function accuracyLabel({ protocol }: Evaluation): string {
  return protocol.grouped ? "correct for a new person" : "correct when held out";
}

export function Evaluate({ session, fitted }: { session: Session; fitted: Fitted }) {
  const { evaluating, comparing, fitting } = session;
  const tuning = tuningListings(fitted.model.tuning);
  return (
    <div class="page with-aside">
      <div class="cards">
        <ResultCards result={evaluating} name="this evaluation">
          {evaluating.latest ? (
            <EvaluationCards session={session} {...evaluating.latest} />
          ) : (
            <Card title={question} class="wide">
              <p class="muted">The accuracy will stand here once it is measured.</p>
            </Card>
          )}
        </ResultCards>
        <ResultCards result={comparing} name="this comparison">
          {comparing.latest && <ComparisonCards {...comparing.latest} />}
        </ResultCards>
        {tuning.length > 0 && (
          <ResultCards result={fitting} name="the model" onUpdate={() => session.fit()}>
            <Listings listings={tuning} />
          </ResultCards>
        )}
      </div>
      <div class="aside">
        <StudyForm session={session} step="evaluate" result={evaluating} title="How to test" action="Measure again">
          {session.reading.latest?.test && "On the test set. Remove it under Data to cross-validate."}
        </StudyForm>
        <StudyForm
          session={session}
          step="compare"
          result={comparing}
          title="Would another method do better?"
          action="Compare methods"
          first={["methods", "classifiers"]}
          folded="Vary a setting"
          help={{
            methods: "The methods to compare with your own model. With none ticked, all that suit the data.",
            classifiers: "The classifiers to try after each. With none ticked, the usual ones.",
          }}
        />
      </div>
    </div>
  );
}

function EvaluationCards({ session: { exploration }, loaded, report }: Studied<Evaluation> & { session: Session }) {
  const linked = exploration.predicted.value !== undefined;
  const figures = useMemo(
    () => evaluationFigures(report, linked ? (...cell) => exploration.showConfused(...cell) : undefined),
    [report, linked, exploration],
  );
  return (
    <>
      <Card title={question} class="wide">
        <Headline report={report} />
      </Card>
      <Notes notes={report.notes} />
      {figures.map((figure, i) => (
        <FigureCard key={figure.name} figure={figure} about={aboutOf(loaded.name, methodTitle(report.options))}>
          {i === 0 && linked && "Choose a cell to see its sequences."}
        </FigureCard>
      ))}
    </>
  );
}

function Headline({ report }: { report: Evaluation }) {
  const facts = [
    [percent(report.accuracy), accuracyLabel(report)],
    [`${percent(report.interval.low)}–${percent(report.interval.high)}`, "95% interval"],
    [percent(report.balancedAccuracy), "balanced accuracy"],
    [percent(report.fScore), "F-score"],
    [percent(report.chance), "chance"],
  ];
  return (
    <>
      <p class="finding">{answerOf(report)}</p>
      <Facts facts={facts} />
      <p class="caption">{evidenceOf(report)}</p>
    </>
  );
}

function ComparisonCards({ loaded, report }: Studied<Comparison>) {
  const figure = useMemo(() => comparisonFigure(report), [report]);
  const ranking = rankingOf(report);
  return (
    <>
      {ranking && (
        <Card title="Which model does best?" class="wide">
          <p class="finding">{ranking}</p>
        </Card>
      )}
      <FigureCard figure={figure} about={aboutOf(loaded.name)} />
      <Notes notes={report.notes} />
    </>
  );
}
