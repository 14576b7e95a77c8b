import { serve } from "./serve.js";

const handle = serve((message, transfer) => postMessage(message, { transfer }));
addEventListener("message", (event) => handle(event.data));
