// The functions that src/platform/web and src/net/web declare. They only carry values between C and the page, which
// main.js gives to the module. Emscripten copies each by its text, so they share nothing.
mergeInto(LibraryManager.library, {
    /** @type {(event: number, text: number, size: number) => boolean} */
    page_next_event: function (event, text, size) {
        const next = Module.page.events.shift();
        if (!next) return false;
        HEAP32.set([next.kind, next.number || 0], event >> 2);
        HEAPF32.set([next.x || 0, next.y || 0], (event >> 2) + 2);
        stringToUTF8(next.text || '', text, size);
        return true;
    },

    page_open_context__deps: ['$GL', '$stringToNewUTF8'],
    /** @type {() => boolean} */
    page_open_context: function () {
        const context = Module.page.screen.context;
        if (!context) return false;
        // WebGL gives every renderer one name unless it is asked like this, and the game must know a software one.
        const names = context.getExtension('WEBGL_debug_renderer_info');
        if (names) GL.stringCache[context.RENDERER] = stringToNewUTF8(context.getParameter(names.UNMASKED_RENDERER_WEBGL) || '');
        return GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: true }));
    },

    /** @type {(isHeight: number) => number} */
    page_picture_side: function (isHeight) {
        return Module.page.screen.canvas[isHeight ? 'height' : 'width'];
    },

    /** @type {() => void} */
    page_present: function () {
        Module.page.present();
    },

    /** @type {(fullscreen: number, capturesMouse: number, takesText: number) => void} */
    page_set_mode: function (fullscreen, capturesMouse, takesText) {
        Module.page.setMode(Boolean(fullscreen), Boolean(capturesMouse), Boolean(takesText));
    },

    /** @type {(url: number) => boolean} */
    page_open_tab: function (url) {
        const tab = window.open(UTF8ToString(url));
        if (tab) tab.opener = null;
        return Boolean(tab);
    },

    /** @type {() => boolean} */
    page_is_handheld: function () {
        return Module.page.screen.isHandheld;
    },

    /** @type {(name: number, out: number, size: number) => void} */
    page_key_label: function (name, out, size) {
        stringToUTF8(Module.page.keyLabel(UTF8ToString(name)), out, size);
    },

    /** @type {(step: number, context: number) => never} */
    page_run: function (step, context) {
        Module.page.run(function () {
            return wasmTable.get(step)(context) !== 0;
        }, context);
        throw 'unwind';
    },

    /** @type {(url: number, body: number, timeoutS: number) => number} */
    page_fetch_begin: function (url, body, timeoutS) {
        return Module.page.requests.begin(UTF8ToString(url), body ? UTF8ToString(body) : null, timeoutS);
    },

    /** @type {(number: number, text: number, size: number) => number} */
    page_fetch_take: function (number, text, size) {
        const answer = Module.page.requests.take(number);
        stringToUTF8(answer.text, text, size);
        return answer.status;
    },

    /** @type {(number: number) => void} */
    page_fetch_end: function (number) {
        Module.page.requests.end(number);
    },

    /** @type {(address: number, complaint: number, size: number) => number} */
    page_socket_open: function (address, complaint, size) {
        try {
            return Module.page.sockets.open(UTF8ToString(address));
        } catch (error) {
            stringToUTF8(/** @type {Error} */ (error).message, complaint, size);
            return 0;
        }
    },

    /** @type {(socket: number) => number} */
    page_socket_next: function (socket) {
        return Module.page.sockets.next(socket);
    },

    /** @type {(socket: number, data: number) => void} */
    page_socket_take: function (socket, data) {
        HEAPU8.set(Module.page.sockets.take(socket), data);
    },

    /** @type {(socket: number, data: number, size: number) => void} */
    page_socket_send: function (socket, data, size) {
        Module.page.sockets.send(socket, HEAPU8.slice(data, data + size));
    },

    /** @type {(socket: number) => number} */
    page_socket_backlog: function (socket) {
        return Module.page.sockets.backlog(socket);
    },

    /** @type {(socket: number) => void} */
    page_socket_close: function (socket) {
        Module.page.sockets.close(socket);
    },
});
