// The data that `src/html/` puts in each page.

type Tone = 'good' | 'bad' | 'warn' | 'known' | 'quiet';
type Badge = { label: string; tone: Tone };
type RuleNote = { name: string; sentence: string; source: string; grade: 'documented' | 'built' };
type DiffRow = { kind: 'same' | 'legal' | 'observed' | 'gap'; text: string; is_culprit: boolean };

interface Problem {
  tone: Tone;
  heading: string;
  facts: [string, string][];
  diff: DiffRow[];
  lines: string[];
  diagnosis: RuleNote[][];
}

interface ReportView {
  conclusion: Badge;
  note: string | null;
  toolVersion: string;
  runtimes: RuntimeView[];
  causes: CauseView[];
  cases: CaseView[];
}

interface CauseView {
  name: string;
  title: string;
  harm: string;
  /** Each a runtime's column, its number of cases, and the tone of the worst. */
  counts: [number, number, Tone][];
}

interface RuntimeView {
  name: string;
  description: string;
  tally: [Badge, number][];
}

interface CaseView {
  name: string;
  topic: string;
  title: string;
  source: string;
  /** Only where `source` spells out a control character. */
  exactSource: string | null;
  env: string[];
  rules: RuleNote[];
  cells: (CellView | null)[];
}

interface CellView {
  outcome: Badge;
  share: string | null;
  setting: string;
  causes: string[];
  remarks: string[];
  runs: number;
  orders: OrderView[];
  ordersNote: string | null;
  problems: Problem[];
}

interface OrderView {
  number: number | null;
  lines: string[];
  stall: string;
  schedule: string | null;
  isNearest: boolean;
  evidence: 'seen' | 'witnessed' | 'neither';
  count: number;
}

interface ExplainView {
  file: string;
  setting: string;
  notes: string[];
  source: string;
  phases: string[];
  accounts: AccountView<number, number>[];
  /** A number in place of one of these is its place here. */
  tables: {
    steps: StepView<number, number, number>[];
    queues: QueueView<number>[];
    callbacks: CallbackView[];
    races: RaceView[];
    sides: SideView[];
  };
}

interface AccountView<S, P> {
  name: string;
  summary: string;
  schedule: string | null;
  exitCode: number | null;
  steps: S[];
  sides: (P | null)[];
  problem: Problem | null;
  breakingStep: number | null;
}

interface StepView<C, R, Q> {
  iteration: number;
  phase: string;
  queue: string;
  callback: C;
  printed: string[];
  races: R[];
  queues: Q[];
}

type QueueView<C> = { name: string; waiting: C[]; more: number };
type CallbackView = { label: string; place: string | null; line: number | null };
type RaceView = { decided: string; otherwise: string[]; more: number };
type SideView = { step: number; callback: string; clause: string };

// The same, unpacked.
type Step = StepView<CallbackView, RaceView, QueueView<CallbackView>>;
type Account = AccountView<Step, SideView> & { index: number };
