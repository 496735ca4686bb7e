import { count } from "libnqueens";
import * as worker from "libnqueens/worker";

const own = new Worker(new URL("./own.js", import.meta.url), { type: "module" });
own.onmessage = async ({ data }) => (document.body.textContent = `counted ${count(8)} and ${await worker.count(9)} and ${data}`);
own.postMessage(10);
