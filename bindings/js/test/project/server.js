import { count } from "libnqueens";
import * as worker from "libnqueens/worker";

worker.count(9).then((later) => console.log(`counted ${count(8)} and ${later}`));
