import { formatScore, type Tally } from "@proctor/core";
import type { Preview } from "@proctor/platform";
import type { ReactElement, ReactNode } from "react";
import { formatCount } from "../wording/quantities.ts";
import { drawable } from "./drawable.ts";
import { scoreSentence } from "./score-sentence.ts";

// The renderer reads no style sheet, so these repeat the dark theme.
const COLOURS = {
  canvas: "#0d0d11",
  ink: "#ececf1",
  muted: "#a0a0b0",
  accent: "#4f46dc",
  caught: "#2fa36b",
  missed: "#e5484d",
  unexamined: "#3e3e4b",
};

const ROW = { display: "flex", alignItems: "center" } as const;
const COLUMN = { display: "flex", flexDirection: "column" } as const;
const PARTS = { caught: "caught", missed: "missed", unexamined: "not examined" } as const;

export function PreviewCard({ title, detail, tally }: Preview): ReactElement {
  const frame = { width: "100%", height: "100%", padding: 72, justifyContent: "space-between" };
  return (
    <div style={{ ...COLUMN, ...frame, background: COLOURS.canvas, color: COLOURS.ink }}>
      <div style={{ ...ROW, gap: 16, fontSize: 36 }}>
        <Mark />
        <span style={{ flexGrow: 1 }}>Proctor</span>
        <span style={{ fontSize: 30, color: COLOURS.muted }}>{drawable(detail ?? "", 40)}</span>
      </div>
      <div
        style={{
          fontSize: title.length > 36 ? 44 : 60,
          letterSpacing: -1.5,
          wordBreak: "break-all",
        }}
      >
        {drawable(title, 80)}
      </div>
      <div style={{ ...ROW, gap: 40 }}>
        {typeof tally?.score === "number" && (
          <span style={{ fontSize: 136, letterSpacing: -6 }}>{formatScore(tally.score)}</span>
        )}
        <div style={{ ...COLUMN, gap: 8, flex: 1 }}>
          <span style={{ fontSize: 38 }}>Would the tests notice a bug?</span>
          <span style={{ fontSize: 30, color: COLOURS.muted }}>{scoreSentence(tally)}</span>
        </div>
      </div>
      {tally && <Parts tally={tally} />}
    </div>
  );
}

function Parts({ tally }: { tally: Tally }): ReactNode {
  const parts = (["caught", "missed", "unexamined"] as const).filter((part) => tally[part] > 0);
  return (
    <div style={{ ...COLUMN, gap: 18 }}>
      <div style={{ ...ROW, gap: 6 }}>
        {parts.map((part) => (
          <div
            key={part}
            style={{
              flexGrow: tally[part],
              height: 20,
              borderRadius: 10,
              background: COLOURS[part],
            }}
          />
        ))}
      </div>
      <div style={{ ...ROW, gap: 40, fontSize: 26, color: COLOURS.muted }}>
        {parts.map((part) => (
          <div key={part} style={{ ...ROW, gap: 12 }}>
            <div style={{ width: 16, height: 16, borderRadius: 8, background: COLOURS[part] }} />
            {`${formatCount(tally[part])} ${PARTS[part]}`}
          </div>
        ))}
      </div>
    </div>
  );
}

function Mark(): ReactNode {
  return (
    <svg width={52} height={52} viewBox="0 0 24 24">
      <rect width="24" height="24" rx="6.5" fill={COLOURS.accent} />
      <path
        d="M8 18.5V10.5a4.5 4.5 0 1 1 4.5 4.5H11.5"
        fill="none"
        stroke="#fff"
        strokeWidth="2.2"
        strokeLinecap="round"
      />
      <circle cx="12.5" cy="10.5" r="1.4" fill="#fff" />
    </svg>
  );
}
