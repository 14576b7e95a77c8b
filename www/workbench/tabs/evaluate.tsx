import { useMemo } from "preact/hooks";
import type { Evaluation } from "../../../wasm/js/api.js";
import { comparisonFigure } from "../../figures/comparison.js";
import { evaluationFigures, verdictOf } from "../../figures/evaluation.js";
import { percent } from "../../figures/text.js";
import { Card, Facts } from "../../ui/controls.js";
import { FigureCard } from "../../ui/drawing.js";
import { Notes } from "../../ui/messages.js";
import { aboutOf, type Fitted, type Session } from "../session.js";
import { Failure } from "../status.js";
import { StudyForm } from "../study.js";
import { Tuning } from "../tuning.js";

export function accuracyLabel({ protocol }: Evaluation): string {
  return protocol.grouped ? "correct for a new person" : "correct when held out";
}

export function Evaluate({ session, fitted }: { session: Session; fitted: Fitted }) {
  const { evaluating, comparing } = session;
  const [evaluation, comparison] = [evaluating.result.value?.report, comparing.result.value?.report];
  const figures = useMemo(
    () => (evaluation ? evaluationFigures(evaluation, (...cell) => session.showConfused(...cell)) : []),
    [evaluation, session],
  );
  const ranking = useMemo(() => comparison && comparisonFigure(comparison), [comparison]);
  const about = aboutOf(fitted);
  return (
    <div class="page with-aside">
      <div class="cards">
        <Failure job={evaluating} />
        <Failure job={comparing} />
        <Card title="Can the classes be told apart?" class="wide">
          {evaluation ? (
            <Headline report={evaluation} />
          ) : (
            <p class="muted">The accuracy will stand here once it is measured.</p>
          )}
        </Card>
        <Notes notes={[...(evaluation?.notes ?? []), ...(comparison?.notes ?? [])]} />
        <Tuning attempts={fitted.model.tuning} />
        {ranking && <FigureCard figure={ranking} about={`Data: ${fitted.loaded.name}.`} />}
        {figures.map((figure, i) => (
          <FigureCard key={figure.name} figure={figure} about={about}>
            {i === 0 && "Choose a cell to see its sequences."}
          </FigureCard>
        ))}
      </div>
      <div class="aside">
        <StudyForm session={session} step="evaluate" title="How to test" action="Measure again">
          {fitted.loaded.test && "On the test set. Remove it under Data to cross-validate."}
        </StudyForm>
        <StudyForm session={session} step="compare" title="Would another method do better?" action="Compare methods" />
      </div>
    </div>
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
      <Facts facts={facts} />
      <p class="caption">{verdictOf(report)}</p>
    </>
  );
}
