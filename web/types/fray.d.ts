// What Emscripten makes of the game, as far as the page uses it.
export interface Files {
    createPath(parent: string, path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, data: Uint8Array): void;
    rename(from: string, to: string): void;
    unlink(path: string): void;
}

export interface Fray {
    FS: Files;
    callMain(words: string[]): void;
    ccall(name: string, returns: 'string', types: string[], values: unknown[]): string;
}

export default function createFray(options: { page: object; printErr: (line: string) => void }): Promise<Fray>;
