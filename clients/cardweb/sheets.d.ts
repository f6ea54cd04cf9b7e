// Reports, forms and menus, as the page reads them. cardproto/sheets.py explains each field.

declare namespace Sheets {
  type Tone = "plain" | "good" | "bad" | "quiet" | "strong";
  type Portrait = Omit<Person, "name"> & { name?: string };

  interface Column {
    heading: string;
    figures: boolean;
    minor: boolean;
  }
  interface Cell {
    text: string;
    tone: Tone;
    face: Portrait | null;
    cards: Card[];
  }
  interface Row {
    cells: Cell[];
    detail: string;
    own: boolean;
    offer: Offer | null;
    spoken: string;
  }
  interface Rows {
    kind: "rows";
    columns: Column[];
    rows: Row[];
    felt: boolean;
    podium: boolean;
  }
  interface Chart {
    kind: "chart";
    steps: number[];
    series: { name: string; values: number[] }[];
    unit: string;
    decimals: number;
    spoken: string;
    ends: string[];
  }
  interface Square {
    text: string;
    shares: number[];
  }
  interface Grid {
    kind: "grid";
    keys: { label: string; tone: Tone }[];
    rows: Square[][];
  }
  interface QrCode {
    kind: "qr_code";
    rows: string[];
    spoken: string;
  }
  type Block =
    | { kind: "heading"; text: string }
    | { kind: "text"; text: string; tone: Tone; style: "paragraph" | "item" | "literal" }
    | { kind: "progress"; done: number; total: number; text: string }
    | Rows
    | Chart
    | Grid
    | QrCode;

  interface Choice {
    value: string;
    label: string;
    /** Only in the page's own forms. */
    face?: Portrait;
    sample?: "table" | "back";
  }
  interface Field {
    key: string;
    label: string;
    kind: "switch" | "choice" | "several" | "number" | "text" | "secret";
    value: string;
    shown: string;
    help: string;
    choices: Choice[];
    error: string;
    /** Only in the page's own forms: more attributes for its box. */
    input?: Wire;
  }

  interface Item {
    offer: Offer;
    detail: string;
    beside: Offer | null;
    face: Portrait | null;
    cards: Card[];
  }

  interface Base {
    title: string;
    subtitle: string;
    live: boolean;
    again_ms: number | null;
    pages: Offer[];
  }
  interface Report extends Base {
    kind: "report";
    blocks: Block[];
    face: Portrait | null;
    tabs: Offer[];
    tab: string;
    offers_turn: boolean;
    offers: Offer[];
    to_copy: string;
  }
  interface Form extends Base {
    kind: "form";
    groups: { title: string; fields: Field[] }[];
    submit: string;
    doubt: string;
    error: string;
    offers: Offer[];
  }
  interface Menu extends Base {
    kind: "menu";
    groups: { title: string; note: string; items: Item[] }[];
  }
  type Sheet = Report | Form | Menu;

  interface Answer {
    type: "sheet";
    id?: number;
    about: string;
    body: Sheet | null;
    done: string;
  }
}
