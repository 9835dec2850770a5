"use client";

import { ChevronDown, Link2 } from "lucide-react";
import { type ReactNode, startTransition, useActionState, useRef } from "react";
import { Dialog } from "../controls/dialog.tsx";
import { RefusalMessage } from "../controls/refusal-message.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { createShareAction } from "./actions.ts";
import { DEFAULT_LIFETIME, LIFETIMES } from "./lifetimes.ts";

interface Props {
  runId: string;
  /** With a link already open, Share shows it rather than making another. */
  hasLiveLink: boolean;
  /** The run's links. */
  children: ReactNode;
}

export function ShareControl({ runId, hasLiveLink, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const options = useRef<HTMLFormElement>(null);
  const [refused, create, creating] = useActionState(createShareAction, undefined);

  // Not the form's `action`, after which React would untick "Leave source code out".
  function createLink(): void {
    if (creating || !options.current) return;
    const form = new FormData(options.current);
    startTransition(() => create(form));
  }

  function share(): void {
    dialog.current?.showModal();
    if (!hasLiveLink) createLink();
  }

  return (
    <div className="flex gap-px">
      <button type="button" className="button button-primary rounded-r-none" onClick={share}>
        <Link2 /> Share
      </button>
      <button
        type="button"
        aria-label="Share options"
        title="Share options"
        className="button button-primary rounded-l-none px-1.5"
        onClick={() => dialog.current?.showModal()}
      >
        <ChevronDown />
      </button>
      <Dialog ref={dialog} title="Share this run">
        <div className="space-y-3 px-5 pb-5">
          <p className="text-muted">
            Anyone with a link sees this run and nothing else, without an account.
          </p>
          {children}
        </div>
        <form
          ref={options}
          aria-label="New link"
          className="space-y-3 border-t bg-canvas px-5 py-4"
          onSubmit={(event) => {
            event.preventDefault();
            createLink();
          }}
        >
          <h3 className="font-semibold">
            New link{" "}
            {hasLiveLink && (
              <span className="ml-1 text-xs font-normal text-muted">
                These options do not change the links above.
              </span>
            )}
          </h3>
          <input type="hidden" name="runId" value={runId} />
          <div className="grid grid-cols-[auto_1fr] items-center gap-x-2">
            <input
              id="without-source"
              type="checkbox"
              name="withoutSource"
              aria-describedby="without-source-hint"
              className="size-4 accent-accent-fill"
            />
            <label htmlFor="without-source" className="font-medium">
              Leave source code out
            </label>
            <p id="without-source-hint" className="col-start-2 text-xs text-muted">
              Shows only scores, file names, and each fault’s line and kind.
            </p>
          </div>
          <div className="flex flex-wrap items-center gap-2">
            <label htmlFor="lifetime" className="font-medium">
              Expires
            </label>
            <select id="lifetime" name="lifetime" defaultValue={DEFAULT_LIFETIME} className="field">
              {Object.entries(LIFETIMES).map(([value, { name }]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
            <button type="submit" aria-disabled={creating} className="button ml-auto">
              {creating && <Spinner />} Make link
            </button>
          </div>
          <RefusalMessage text={refused?.refusal} />
        </form>
      </Dialog>
    </div>
  );
}
