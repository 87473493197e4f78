// What the page's scripts know of Trunk and of the WebAssembly module. None of it is public.

import type { Blockyard, EventName } from "./blockyard";

/** The methods that go straight to the module. */
export type Direct =
  | "level"
  | "open"
  | "run"
  | "stretch"
  | "advance"
  | "position"
  | "route"
  | "setSlice"
  | "setElevation"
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
  | "goLive"
  | "state";

export interface Core extends Pick<Blockyard, Direct> {
  passes(): number;
  isBusy(hidden: boolean): boolean;
  hasBackgroundWork(): boolean;
  isCutting(): boolean;
  prepareRoutes(): boolean;
  takePromised(): Promise<string | undefined> | undefined;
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

/** One store, which is made when it is first written to. */
export interface SmallDatabase {
  inStore<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T>;
  get(key: IDBValidKey): Promise<any>;
  put(key: IDBValidKey, value: unknown): Promise<unknown>;
}

export type Folder = FileSystemDirectoryHandle & Permitted;
export type KeptFile = FileSystemFileHandle & Permitted;

/** Chromium's additions to a handle. */
interface Permitted {
  queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
}

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }

  interface Window {
    showOpenFilePicker?(options: { id: string; multiple: boolean }): Promise<FileSystemFileHandle[]>;
    showSaveFilePicker?(options: { id: string; suggestedName: string }): Promise<FileSystemFileHandle>;
    showDirectoryPicker?(options: { id: string; mode: "readwrite" }): Promise<Folder>;
    storage: {
      resultOf<T>(request: IDBRequest<T>): Promise<T>;
      recordsIn(store: IDBObjectStore, range?: IDBKeyRange): Promise<[key: IDBValidKey, value: string][]>;
      /** The keys of all a level's records in a store. */
      rangeOf(level: IDBValidKey): IDBKeyRange;
      orNothing(read: () => any): any;
      endOf(transaction: IDBTransaction): Promise<void>;
      smallDatabase(name: string): SmallDatabase;
    };
    keptFiles: {
      isSupported(): boolean;
      /** Nothing if the browser would not show its picker. */
      open(): Promise<File[] | undefined>;
      /** Keeps the handle of a file that has just been picked or dropped, as the level's source. */
      adopt(level: string, file: File): Promise<void>;
      choose(level: string, suggestedName: string): Promise<boolean>;
      nameOf(level: string, role: "source" | "live"): Promise<string | undefined>;
      /** False, having written nothing, if something else has changed the file. */
      write(level: string, role: "source" | "live", bytes: Uint8Array<ArrayBuffer>, overwrites: boolean): Promise<boolean>;
    };
    viewportVideo: {
      add(pixels: ImageData): void;
      finish(): Promise<Blob>;
    };
    libraryBackup: {
      recognises(file: Blob): Promise<boolean>;
      write(database: IDBDatabase): Promise<Blob>;
      restore(database: IDBDatabase, file: Blob): Promise<string>;
    };
    levelFolder: {
      /** Empty where the browser has no folders. */
      status(): Promise<[permission?: PermissionState | "none", name?: string]>;
      choose(): Promise<void>;
      resume(): Promise<void>;
      forget(): Promise<void>;
      /** Leaves the level's copy as it is from now on, so that the next is a new file. */
      disown(level: string): Promise<void>;
      holds(level: string, revision: number): Promise<boolean>;
      keep(level: string, revision: number, fileName: string, text: string): Promise<void>;
    };
    moduleParts: {
      /** What the core imports in place of its parts. */
      standIns: WebAssembly.Imports;
      load(name: string): Promise<void>;
      /** Settles once the parts are there that this visit starts with. */
      first: Promise<unknown>;
      /** Resolves once the part for editing is there. */
      editing: Promise<void>;
    };
    readRawPixels(file: Blob, longestSide: number): Promise<ImageData>;
    showRecovery(kind: Failure, detail: string): void;
    /** Shows the recovery page if the error is one that has stopped the module. */
    recoverFrom(error: unknown): void;
    reloadIntoLatestBuild(): void;
    keepOffline(offerUpdate: (reload: () => void) => void): Promise<void>;
    wasmBindings: { startEditor(canvas: HTMLCanvasElement, listeners: Listeners): Promise<Core> };
  }
}
