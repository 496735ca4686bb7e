"use client";
import { count } from "libnqueens";
import * as worker from "libnqueens/worker";
import { useEffect, useState } from "react";

export default function Page() {
  const [later, setLater] = useState();
  useEffect(() => void worker.count(9).then(setLater), []);
  return `counted ${count(8)} and ${later}`;
}
