import { count } from "libnqueens";
import * as worker from "libnqueens/worker";

export const dynamic = "force-dynamic";

export default async function Page() {
  return `counted ${count(8)} and ${await worker.count(9)}`;
}
