import type { VNode } from "preact";
import { Waiting } from "../../ui/messages.js";
import type { Session, TabName } from "../state/session.js";
import { Classify } from "./classify.js";
import { Data } from "./data.js";
import { Evaluate } from "./evaluate.js";
import { Explain } from "./explain.js";
import { Explore } from "./explore.js";
import { Keep } from "./keep.js";
import { Live } from "./live.js";
import { TimelineTab } from "./timeline.js";
import { Welcome } from "./welcome.js";

/** The tabs in order. Each gives its content, or nothing while it is closed. */
export const tabs: Record<TabName, (session: Session) => VNode | undefined> = {
  Data(session) {
    if (session.starting.value) return <Waiting label="Learning the axes" />;
    const loaded = session.reading.latest;
    // New files get a new key, which resets the searches and open boxes of the old ones.
    return loaded ? <Data key={loaded.files.data} session={session} loaded={loaded} /> : <Welcome session={session} />;
  },
  Timeline(session) {
    const hasTime = session.reading.latest?.recordings.lengths.some((frames) => frames > 1);
    return hasTime ? <TimelineTab session={session} marking={session.marking} /> : undefined;
  },
  Explore: (session) => session.exploration.projecting.latest && <Explore session={session} />,
  Evaluate: (session) => session.fitting.latest && <Evaluate session={session} fitted={session.fitting.latest} />,
  Explain: (session) => session.fitting.latest && <Explain session={session} fitted={session.fitting.latest} />,
  Classify: (session) => <Classify session={session} />,
  Keep: (session) => session.fitting.latest && <Keep session={session} fitted={session.fitting.latest} />,
  Live: (session) => <Live session={session} />,
};
