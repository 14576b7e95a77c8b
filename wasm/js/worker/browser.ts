import { serve } from "./serve.js";

export const handle = serve((message, transfer) => postMessage(message, { transfer }));
self.onmessage = (event) => handle(event.data);
