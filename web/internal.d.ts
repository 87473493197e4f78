// What the page's scripts know of Trunk and of the WebAssembly module. None of it is public.

import type { Blockyard, EventName } from "./blockyard";

/** The methods that go straight to the module. */
export type Direct =
  | "level"
  | "open"
  | "run"
  | "select"
  | "setProperty"
  | "setWorldProperty"
  | "setMaterialProperty"
  | "answer"
  | "reparentSelection"
  | "setCamera"
  | "project"
  | "pick"
  | "selectBetween"
  | "widgets"
  | "shareLink"
  | "state";

export interface Core extends Pick<Blockyard, Direct> {
  passes(): number;
  isBusy(hidden: boolean): boolean;
  hasChores(): boolean;
  offerUpdate(reload: () => void): void;
}

export interface Listeners {
  has(event: EventName): boolean;
  emit(event: EventName, detail: unknown): boolean;
}

export interface TrunkInitializer {
  onProgress(progress: { current: number; total: number }): void;
  onFailure(error: unknown): void;
}

export type Failure = "crash" | "device" | "load" | "graphics";

export interface StoredRecords {
  header: string;
  chunks: [name: string, text: string][];
}

declare global {
  interface Window {
    showRecovery(kind: Failure, detail: string): void;
    /** Shows the recovery page if the error is one that has stopped the module. */
    recoverFrom(error: unknown): void;
    reloadIntoLatestBuild(): void;
    keepOffline(offerUpdate: (reload: () => void) => void): Promise<void>;
    wasmBindings: { startEditor(canvas: HTMLCanvasElement, listeners: Listeners): Promise<Core> };
  }
}
