// What Emscripten puts in scope for library.js.
declare const Module: { page: typeof import('../site/main.js').page };
declare const LibraryManager: { library: object };
declare const HEAP32: Int32Array, HEAPF32: Float32Array, HEAPU8: Uint8Array;
declare const GL: {
    stringCache: Record<number, number>;
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): boolean;
};
declare function mergeInto(library: object, functions: object): void;
declare function stringToUTF8(text: string, out: number, size: number): void;
declare function stringToNewUTF8(text: string): number;
declare function UTF8ToString(text: number): string;
declare const wasmTable: WebAssembly.Table;
